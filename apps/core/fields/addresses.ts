/** An address of the wrong shape matches nothing, so a check that it is absent could never fail. */
import type { z } from 'zod';
import { address } from './fields';

const NAME = String.raw`[\p{L}\p{N}_-]+`;
const KEY = String.raw`(\[(\d+|".*")\])?`;

function shaped(shape: string, message: string): z.ZodString {
  const pattern = new RegExp(`^${shape}$`, 'u');
  return address.refine((given) => /\*|\{\{/.test(given) || pattern.test(given), message);
}

export const resourceAddress = shaped(
  String.raw`(module\.${NAME}${KEY}\.)*(data\.)?(?!module\.|data\.)${NAME}\.${NAME}${KEY}`,
  'Give a resource, such as aws_vpc.main or aws_vpc.main["a"], or all in a module, as module.network.*',
);

export const declarationAddress = shaped(
  String.raw`(module\.${NAME}\.)*(data\.)?(?!data\.)${NAME}\.${NAME}`,
  'Give a block with no key or attribute, such as aws_vpc.main, local.name or module.network',
);
