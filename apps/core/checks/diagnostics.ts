import { mentions } from '../evidence/mentions';
import { outcome } from '../evidence/outcome';
import { clipText, msg, printedIn } from '../messages/message';
import { type CheckKind, withFields } from './kind';

const schemas = withFields(({ z, target, text }) => {
  const check = z
    .strictObject({
      command: z.enum(['init', 'validate', 'plan']).describe('The command to try.'),
      error: text.optional().describe('It fails, saying this. Without `error`, it must succeed.'),
      ...target,
    })
    .refine(({ command, vars }) => !vars || command === 'plan', {
      path: ['vars'],
      error: 'vars needs command: plan',
    })
    .describe('Terraform accepts the code, or gives a named error.');
  return { check };
});

export const diagnostics: CheckKind<typeof schemas> = {
  schemas,
  needs: () => ({}),
  async judge(check, observer) {
    const { command, error } = check;
    const failure = await observer.failure(command, check);
    const printed = printedIn(failure);
    const holds = error === undefined ? failure === undefined : mentions(printed, error);
    const expected =
      error === undefined
        ? msg('expected.succeeds', { command })
        : msg('expected.fails', { command, error: `"${error}"` });
    const headline = /^Error: .*/m.exec(printed)?.[0] ?? msg('actual.fails');
    return {
      ...outcome(holds, expected, failure === undefined ? msg('actual.succeeds') : headline),
      diagnostic: failure && clipText(failure),
    };
  },
};
