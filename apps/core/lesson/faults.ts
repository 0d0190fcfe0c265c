/** Calls to the cloud that a lesson or a step makes fail. The gateway's faults.py carries them out. */
import { z } from 'zod';
import { conditionFields } from '../checks/conditions';
import { text, textOrFact } from '../fields/fields';

const MAX_FAULTS = 50;

const fault = z.strictObject({
  call: z
    .string()
    .max(200, { abort: true })
    .regex(/^[a-z0-9-]+ [a-z0-9*-]+$/, 'Give a service and an operation, such as s3api create-bucket')
    .describe('As the AWS CLI names it (`s3api create-bucket`, `iam put-*`), or such as `azure create`.'),
  object: textOrFact
    .refine((name) => name !== '', 'This text is empty')
    .optional()
    .describe('Only a call that gives this name, id or ARN, in which `*` stands for any characters.'),
  error: z
    .string()
    .max(200, { abort: true })
    .regex(
      /^(throttled|denied|(?!(Throttled|Denied)$)[A-Z][\w.]*)$/,
      'Give throttled, denied, or an error’s code, such as VpcLimitExceeded',
    )
    .describe('`throttled`, `denied`, or an error’s code, such as `VpcLimitExceeded`.'),
  message: text.max(1000).optional().describe('The error’s message, in place of the usual one.'),
  status: z.int().min(400).max(599).optional().describe('The HTTP status, in place of the usual one.'),
  times: z.int().min(1).max(1000).optional().describe('It ends after this many calls. Each retry is one.'),
  until: conditionFields.not.describe('It ends once a call finds that this holds. Only `cloud` may be read.'),
});
export type Fault = z.infer<typeof fault>;

export const faults = z.array(fault).max(MAX_FAULTS).optional();
