import { compare, type Reading } from '../evidence/compare';
import { type CloudReply, queried } from '../evidence/documents';
import { outcome } from '../evidence/outcome';
import { isAzureCall } from '../fields/azure-calls';
import { msg } from '../messages/message';
import type { Outcome } from '../verdict';
import { type CheckKind, type CheckOf, type FactOf, withFields } from './kind';

const schemas = withFields(
  ({ z, checkAzureCall, COMPARISONS, comparisons, excludes, needs, query, text, value }) => {
    const cloudReading = {
      call: z
        .string()
        .regex(
          /^(az( \S+)*|[a-z0-9-]+ [a-z0-9-]+)$/,
          'Give a service and an operation, with parameters under `input`. A call to Azure begins with az',
        )
        .describe(
          'A read, as the AWS CLI names it (`s3api list-buckets`), or an `az` command (`az group list`).',
        ),
      input: z
        .record(z.string(), value)
        .optional()
        .describe(
          'Its parameters, as the AWS API names them, or the long options of `az` without their dashes.',
        ),
      region: text.optional().describe('For AWS. By default `us-east-1`.'),
      query: query.optional(),
    };

    const check = z
      .strictObject({
        ...cloudReading,
        error: text.optional().describe('The call fails with this code. Without `error`, it must succeed.'),
        ...comparisons,
      })
      .superRefine(needs(['query'], COMPARISONS))
      .superRefine(
        needs(
          COMPARISONS.filter((name) => name !== 'equals'),
          ['query'],
        ),
      )
      .superRefine(checkAzureCall)
      .superRefine(excludes('error', ['query', ...COMPARISONS]))
      .describe('What the emulated cloud answers.');
    const fact = z
      .strictObject(cloudReading)
      .superRefine(checkAzureCall)
      .optional()
      .describe('What the emulated cloud answers.');
    return { check, fact };
  },
);
type Check = CheckOf<typeof schemas>;

function asCommand(call: string): string {
  return isAzureCall(call) ? call : `aws ${call}`;
}

function readCloud({ call, query }: FactOf<typeof schemas>, reply: CloudReply): Reading {
  const subject = msg('subject.answer', { command: asCommand(call) });
  if ('error' in reply) return { subject, missing: `${reply.error.code}: ${reply.error.message}` };
  return queried(subject, () => reply.output, query);
}

function judgeCloud(check: Check, reply: CloudReply): Outcome {
  if (check.error === undefined) return compare(readCloud(check, reply), check);
  const code = 'error' in reply ? reply.error.code : undefined;
  return outcome(
    code === check.error,
    msg('expected.fails', { command: asCommand(check.call), error: check.error }),
    code ?? msg('actual.succeeds'),
  );
}

export const cloud: CheckKind<typeof schemas> = {
  schemas,
  needs: ({ call, input, region }) => ({ cloud: [{ call, input, region }] }),
  judge: (check, observer) => judgeCloud(check, observer.cloud(check)),
  read: (source, observer) => [readCloud(source, observer.cloud(source))],
};
