/** What the schema of a kind of check is built from. */
import { z } from 'zod';
import { LEARNER_FOLDERS } from '../sandbox-paths';
import { address, text } from './fields';

export { z };

export { checkAzureCall } from './azure-calls';
export * from './fields';

export const attribute = text.describe('A path into the resource, such as `target[0].input`.');
export const learnerPath = text.refine(
  (path) => !path.startsWith('/') || LEARNER_FOLDERS.some((folder) => path.startsWith(`${folder}/`)),
  `Checks see only what is under ${LEARNER_FOLDERS.join(' and ')}`,
);
export const count = z.int().min(0);

const NAME = String.raw`[\p{L}\p{N}_-]+`;
const KEY = String.raw`(\[(\d+|".*")\])?`;

/** An address of the wrong shape matches nothing, so a check that it is absent could never fail. */
function shaped(shape: string, message: string): z.ZodString {
  const pattern = new RegExp(`^${shape}$`, 'u');
  return address.refine((given) => /\*|\{\{/.test(given) || pattern.test(given), message);
}

export const resourceAddress = shaped(
  String.raw`(module\.${NAME}${KEY}\.)*(data\.)?(?!module\.|data\.)${NAME}\.${NAME}${KEY}`,
  'Give a resource, such as aws_vpc.main or aws_vpc.main["a"], or all in a module, as module.network.*',
);

export const declarationAddress = shaped(
  String.raw`(module\.${NAME}\.)*(data\.|ephemeral\.)?(?!data\.|ephemeral\.)${NAME}\.${NAME}`,
  'Give a block with no key or attribute, such as aws_vpc.main, local.name or module.network',
);
