/** What the schema of a kind of check is built from. */
import { z } from 'zod';
import { LEARNER_FOLDERS } from '../sandbox-paths';
import { text } from './fields';

export { z };
export * from './addresses';
export { checkAzureCall } from './azure-calls';
export * from './fields';

export const attribute = text.describe('A path into the resource, such as `target[0].input`.');
export const learnerPath = text.refine(
  (path) => !path.startsWith('/') || LEARNER_FOLDERS.some((folder) => path.startsWith(`${folder}/`)),
  `Checks see only what is under ${LEARNER_FOLDERS.join(' and ')}`,
);
export const count = z.int().min(0);
