/** The kinds of check that the checker judges, and the same readings taken as facts. */
import { z } from 'zod';
import { LEARNER_FOLDERS } from '../sandbox-paths';
import { declarationAddress, resourceAddress } from './addresses';
import { checkAzureCall } from './azure-calls';
import {
  address,
  COMPARISONS,
  comparisons,
  exactlyOneOf,
  excludes,
  needs,
  query,
  scriptPath,
  target,
  text,
  textOrFact,
  value,
} from './fields';
import { LOGGED_PROGRAMS } from './programs';

export { LOGGED_PROGRAMS };

const attribute = text.describe('A path into the resource, such as `target[0].input`.');
const learnerPath = text.refine(
  (path) => !path.startsWith('/') || LEARNER_FOLDERS.some((folder) => path.startsWith(`${folder}/`)),
  `Checks see only what is under ${LEARNER_FOLDERS.join(' and ')}`,
);
const count = z.int().min(0);

const diagnostics = z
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

const plan = z
  .strictObject({
    saved: learnerPath.optional().describe('Judge this plan file, which must come from the present code.'),
    empty: z.boolean().optional().describe('No change, import, move, forget or change of an output.'),
    counts: z
      .partialRecord(z.enum(['add', 'change', 'destroy', 'import', 'move', 'forget']), count)
      .refine((counts) => Object.keys(counts).length > 0, 'Give at least one count')
      .optional()
      .describe('Numbers for any of `add`, `change`, `destroy`, `import`, `move` and `forget`.'),
    address: resourceAddress.optional().describe('Alone: it will exist once the plan is applied.'),
    action: z
      .enum(['create', 'update', 'replace', 'delete', 'read', 'forget', 'import', 'move', 'no-op'])
      .optional()
      .describe('What the plan does to everything at `address`.'),
    attribute: attribute.optional(),
    output: text.optional().describe('An output of the root module, to compare.'),
    ...comparisons,
    ...target,
  })
  .superRefine(exactlyOneOf(['empty', 'counts', 'address', 'output']))
  .superRefine(needs(['action', 'attribute'], ['address']))
  .superRefine(needs(COMPARISONS, ['attribute', 'output']))
  .superRefine(needs(['attribute', 'output'], COMPARISONS))
  .superRefine(excludes('saved', ['vars']))
  .describe('What a fresh or saved plan would do.');

const stateReading = {
  address: resourceAddress.optional(),
  id: textOrFact.optional().describe('Only the resource with this id, wherever it has moved.'),
  attribute: attribute.optional(),
  output: text.optional().describe('An output of the root module.'),
  property: z.enum(['serial', 'lineage']).optional().describe('A property of the state itself.'),
  dir: target.dir,
  workspace: target.workspace,
};
const STATE_VALUES = ['attribute', 'output', 'property'];

const state = z
  .strictObject({
    ...stateReading,
    is: z
      .enum(['present', 'absent', 'tainted', 'untainted'])
      .optional()
      .describe('`untainted` also means present.'),
    count: count.optional().describe('How many instances match.'),
    ...comparisons,
  })
  .superRefine(exactlyOneOf(['is', 'count', ...STATE_VALUES]))
  .superRefine(needs(['is', 'count', 'attribute'], ['address', 'id']))
  .superRefine(needs(['address', 'id'], ['is', 'count', 'attribute']))
  .superRefine(needs(COMPARISONS, STATE_VALUES))
  .superRefine(needs(STATE_VALUES, COMPARISONS))
  .describe('What the state holds, read through the configured backend.');

const config = z
  .strictObject({
    address: declarationAddress
      .optional()
      .describe('Alone: it is declared. Also `local.x`, `output.x`, `module.x`.'),
    attribute: text
      .optional()
      .describe('Only this argument or block, such as `target.input`. Alone: it is set.'),
    refers_to: declarationAddress
      .optional()
      .describe('It uses this, directly or through locals, modules and data sources.'),
    ignore_changes: text
      .optional()
      .describe('Its lifecycle ignores this argument; `*` means any. One match is enough.'),
    prevent_destroy: z.boolean().optional().describe('What its lifecycle says.'),
    moved: z.strictObject({ from: address, to: address }).optional().describe('A `moved` block says so.'),
    import: z.strictObject({ to: address }).optional().describe('An `import` block says so.'),
    removed: z
      .strictObject({
        from: address,
        destroy: z.boolean().optional().describe('As written in its lifecycle.'),
      })
      .optional()
      .describe('A `removed` block says so.'),
    backend: z
      .record(z.string(), z.union([textOrFact, z.number(), z.boolean()]))
      .refine((settings) => Object.keys(settings).length > 0, 'Give at least one setting, such as `key`')
      .optional()
      .describe('`init` recorded these settings, however it got them, and the code does not differ.'),
    dir: target.dir,
  })
  .superRefine(exactlyOneOf(['address', 'moved', 'import', 'removed', 'backend']))
  .superRefine(needs(['attribute', 'refers_to', 'ignore_changes', 'prevent_destroy'], ['address']))
  .describe('What the parsed code says, with its modules, JSON and override files.');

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
    .describe('Its parameters, as the AWS API names them, or the long options of `az` without their dashes.'),
  region: text.optional().describe('For AWS. By default `us-east-1`.'),
  query: query.optional(),
};

const cloud = z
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

const fileReading = {
  path: learnerPath.describe('Relative to the project folder, or under the home folder or `/tmp`.'),
  query: query.optional(),
};

const file = z
  .strictObject({ ...fileReading, ...comparisons })
  .superRefine(needs(['query'], COMPARISONS))
  .describe('A file exists and, colour codes aside, says something.');

const run = {
  program: z.enum(LOGGED_PROGRAMS).describe('`terraform` also stands for `tofu`.'),
  args: z
    .array(z.string())
    .default([])
    .describe('Words in this order and flags in any, among others; `*` stands for any characters.'),
};

function wordsApart({ program, args }: { program: string; args: string[] }, context: z.RefinementCtx): void {
  if (!['terraform', 'aws', 'az'].includes(program) || !/^[a-z0-9-]+ /.test(args[0] ?? '')) return;
  const message = 'Give each word as an item of its own, such as [state, show]';
  context.addIssue({ code: 'custom', path: ['args'], message });
}

const command = z
  .strictObject({
    ...run,
    without: z
      .array(text.regex(/^[^\s=]+(=.*)?$/, 'Give one word or flag an item, such as -lock=false'))
      .min(1)
      .optional()
      .describe('A run with any one of these words or flags does not count.'),
    after: z
      .strictObject(run)
      .superRefine(wordsApart)
      .optional()
      .describe('Only what came after the last run of this command counts. It must have been run.'),
    last: z.literal(true).optional().describe('Only the last run with `args` counts.'),
  })
  .superRefine(wordsApart)
  .superRefine(needs(['last'], ['without']))
  .describe('The learner ran a command. It paces a step, and proves nothing.');

const script = z
  .strictObject({
    run: scriptPath,
    timeout_seconds: z.int().min(1).max(120).default(30).describe('Past it, the verdict is `error`.'),
  })
  .describe('A script run on a copy of the files. Exit status 0 holds and 1 misses; others are errors.');

const leaves = { diagnostics, plan, state, config, cloud, file, command, script };
export type Leaves = { [Kind in keyof typeof leaves]: z.infer<(typeof leaves)[Kind]> };

export interface Condition extends Partial<Leaves> {
  any?: Condition[];
  all?: Condition[];
  not?: Condition;
}

const condition: z.ZodType<Condition> = z
  .lazy(() => z.strictObject(conditionFields).superRefine(exactlyOneOf(CONDITION_KINDS)))
  .meta({ id: 'condition' });

export const conditionFields = {
  ...z.object(leaves).partial().shape,
  any: z.array(condition).min(1).optional().describe('At least one of these holds.'),
  all: z.array(condition).min(1).optional().describe('Each of these holds.'),
  not: condition.optional().describe('This does not hold.'),
};
export const CONDITION_KINDS = Object.keys(conditionFields);

export const factSource = z
  .strictObject({
    state: z
      .strictObject(stateReading)
      .superRefine(exactlyOneOf(STATE_VALUES))
      .superRefine(needs(['attribute'], ['address', 'id']))
      .superRefine(needs(['address', 'id'], ['attribute']))
      .optional()
      .describe('A value in the state.'),
    cloud: z
      .strictObject(cloudReading)
      .superRefine(checkAzureCall)
      .optional()
      .describe('What the emulated cloud answers.'),
    file: z.strictObject(fileReading).optional().describe('What a file holds.'),
    script: script.optional().describe('What the script prints.'),
  })
  .superRefine(exactlyOneOf(['state', 'cloud', 'file', 'script']));
export type FactSource = z.infer<typeof factSource>;

/** The condition and all that it nests. */
export function flatten(root: Condition): Condition[] {
  const nested = root.any ?? root.all ?? (root.not ? [root.not] : []);
  return [root, ...nested.flatMap(flatten)];
}
