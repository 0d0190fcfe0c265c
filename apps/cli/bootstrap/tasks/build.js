import { SetupError } from '../checkout.js';
import { ALL_STAGES, setUp } from '../stages.js';

/**
 * `npm run build` builds everything; `npm run build -- server guest` only those.
 * @param {string[]} names
 * @returns {Promise<void>}
 */
export async function main(names) {
  const unknown = names.find((name) => !ALL_STAGES.includes(name));
  if (unknown) throw new SetupError(`There is no stage "${unknown}". Choose from ${ALL_STAGES.join(', ')}.`);
  await setUp(names.length > 0 ? ['dependencies', 'client', ...names] : ALL_STAGES);
}
