import { isClone } from '../checkout.js';
import { ALL_STAGES, setUp } from '../stages.js';

/**
 * npm runs this before it packs a clone, as for `npm pack` and an install from a git URL.
 * @returns {Promise<void>}
 */
export async function main() {
  if (isClone && !process.env.TFGARDEN_SETTING_UP) await setUp(ALL_STAGES);
}
