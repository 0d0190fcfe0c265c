import { clip } from '../evidence/outcome';
import { type CheckKind, withFields } from './kind';

const schemas = withFields(({ z, scriptPath }) => {
  const check = z
    .strictObject({
      run: scriptPath,
      timeout_seconds: z.int().min(1).max(120).default(30).describe('Past it, the verdict is `error`.'),
    })
    .describe('A script run on a copy of the files. Exit status 0 holds and 1 misses; others are errors.');
  const fact = check.optional().describe('What the script prints.');
  return { check, fact };
});

export const script: CheckKind<typeof schemas> = {
  schemas,
  needs: ({ run }) => ({ scripts: [run] }),
  async judge(check, observer) {
    const { succeeded, output } = await observer.script(check);
    return { status: succeeded ? 'holds' : 'misses', actual: clip(output) || undefined };
  },
  async read(source, observer) {
    const { succeeded, output } = await observer.script(source);
    return [succeeded ? { subject: source.run, value: output } : { subject: source.run, missing: output }];
  },
};
