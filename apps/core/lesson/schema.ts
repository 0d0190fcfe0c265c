import { z } from 'zod';
import { CONDITION_KINDS, conditionFields, factSource } from '../checks/conditions';
import { exactlyOneOf, factName, id, imageReference, languageTag, scriptPath, text } from '../fields/fields';
import { BASE_STACK, STACK_NAMES } from '../stacks/stacks';
import { faults } from './faults';
import { identities } from './identities';

export const MAX_STEPS = 100;
export const TOO_MANY_STEPS = `A lesson has at most ${MAX_STEPS} steps`;

/** What lint finds in starter files that cannot work offline. */
export const OFFLINE_FINDINGS = [
  'provider',
  'required_version',
  'module',
  'backend',
  'lock',
  'resource',
  'profile',
  'state',
  'secret',
] as const;

const remember = z
  .record(factName, factSource)
  .default({})
  .describe('Facts to take, by name: `{ fact: name }` in a check, `{{fact.name}}` in any text.');

const checkFields = {
  id: id.describe('Unique among the step’s checks and the lesson’s guards.'),
  goal: text.optional().describe('What is wanted, in a few words, for the checklist. By default the id.'),
  message: text.describe('Markdown for the learner, shown when the check misses.'),
  ...conditionFields,
};
const plainCheck = z.strictObject(checkFields).superRefine(exactlyOneOf(CONDITION_KINDS));

const trial = z
  .strictObject({
    cloud: z
      .enum(['empty', 'copy'])
      .describe('`empty` also leaves out local state files; `copy` takes state and cloud as they are.'),
    script: scriptPath.describe('A bash script to run there, such as an apply.'),
    timeout_seconds: z.int().min(1).max(600).default(180).describe('Past it, the verdict is `error`.'),
    remember,
    checks: z.array(plainCheck).default([]).describe('Judged there once the script has succeeded.'),
  })
  .describe('Runs a script on the learner’s files and a throwaway cloud, once all else holds.');

const question = z
  .strictObject({
    prompt: text.describe('The question, in Markdown.'),
    choices: z
      .array(
        z.strictObject({
          id: id.describe('Unique in the question.'),
          text: text.describe('The choice, as it is shown.'),
          feedback: text.optional().describe('Shown for this wrong choice.'),
        }),
      )
      .min(2)
      .optional()
      .describe('Without choices, the learner types a short answer.'),
    correct: z
      .array(text)
      .min(1)
      .describe('Ids of the right choices, or right answers, compared without case or outer quotes.'),
  })
  .describe('A question, judged on the server.');

const check = z
  .strictObject({ ...checkFields, trial: trial.optional(), question: question.optional() })
  .superRefine(exactlyOneOf([...CONDITION_KINDS, 'trial', 'question']));

const guard = z
  .strictObject({
    ...checkFields,
    steps: z.array(id).min(1).optional().describe('The steps that it covers. By default all.'),
    heals: z
      .boolean()
      .optional()
      .describe('`true`: it counts only while it misses. By default a break lasts until a rewind.'),
  })
  .superRefine(exactlyOneOf(CONDITION_KINDS));

const freed = z.strictObject({
  type: text.describe('A resource type, in which `*` stands for any characters, or `output` or `backend`.'),
  attribute: text
    .optional()
    .describe(
      'Such as `retention_in_days` or `tags.Owner`, or an output’s name. By default the whole object.',
    ),
  reason: text.describe('Why any value will do, for whoever reads the lesson’s file.'),
  steps: z.array(id).min(1).optional().describe('The steps in which it is free. By default all.'),
});

const hint = z.strictObject({
  id: id.describe('Unique in the step.'),
  text: text.describe('The hint, in Markdown.'),
  when: text.optional().describe('Keeps the hint back until a command prints this, then offers it.'),
});

const step = z.strictObject({
  id: id.describe('Progress is stored under it, so keep it once learners have begun.'),
  title: text.describe('The step’s heading.'),
  body: text.describe('The task, in Markdown.'),
  setup: scriptPath.optional().describe('Runs unseen in the learner’s sandbox as the step begins.'),
  remember,
  faults: faults.describe('Calls to the cloud that fail during this step.'),
  hints: z.array(hint).default([]).describe('They open one at a time, in order.'),
  checks: z.array(check).min(1).describe('The step passes when all of them hold.'),
  passes_with: id.optional().describe('A later step. Someone who already meets its checks passes this one.'),
  success: text.describe('Markdown, shown on a pass.'),
  solution: scriptPath.describe('An answer that passes. Later steps are tested from what it leaves.'),
  accepts: z.array(scriptPath).default([]).describe('Other answers that must pass.'),
  rejects: z
    .array(
      z.strictObject({
        answer: scriptPath.describe('A bash script that makes a mistake.'),
        by: id.describe('The check, guard or rule that stops it.'),
      }),
    )
    .default([])
    .describe('Answers that must not pass.'),
});

export const lessonSchema = z.strictObject({
  format: z
    .literal(1, 'This version of tfgarden reads format 1')
    .describe('The version of this file format.'),
  title: text.describe('The lesson’s name.'),
  summary: text.describe('A sentence or two for the catalog.'),
  language: languageTag.default('en').describe('The language tag of this file’s text.'),
  minutes: z.int().min(1).max(600).describe('The expected time.'),
  topic: text.describe('A word for the catalog, such as `state`.'),
  story: text.optional().describe('Markdown that opens the lesson page.'),
  errors: z
    .array(text)
    .optional()
    .describe('Lines that Terraform prints for this fault, so that a search for one finds the lesson.'),
  prerequisites: z.array(id).optional().describe('Slugs of the lessons to take first.'),
  next: z.array(id).optional().describe('Slugs of the lessons to take afterwards.'),
  unlisted: z
    .boolean()
    .optional()
    .describe('`true` keeps it out of the catalog and the search, so that only a class can take it.'),
  sandbox: z
    .strictObject({
      stack: z
        .enum(STACK_NAMES)
        .optional()
        .describe(`The engines, providers and AWS emulator. By default \`${BASE_STACK}\`.`),
      engine: z
        .enum(['terraform', 'opentofu'])
        .default('terraform')
        .describe('What judges a project that has no lock file yet. Both are installed.'),
      clouds: z
        .array(z.enum(['aws', 'azure']))
        .default(['aws'])
        .describe('The clouds that the lesson’s page names. Every sandbox has both.'),
      image: imageReference
        .optional()
        .describe('A workspace image that the operator built from ours, with more providers or tools.'),
      provider_cache: z
        .boolean()
        .optional()
        .describe('`false` installs and starts the providers as stock Terraform does. By default `true`.'),
      identities: identities.optional(),
    })
    .prefault({})
    .describe('Where the learner works.'),
  views_from: z
    .strictObject({
      graph: id.optional().describe('The step that opens the dependency graph.'),
      comparison: id.optional().describe('The step that opens the view of code, state and cloud.'),
      calls: id.optional().describe('The step that opens the list of calls to the cloud.'),
    })
    .optional()
    .describe('Holds a view back until a step, where it would give an answer away.'),
  intended: z
    .array(
      z.strictObject({
        file: text.describe('A starter file, by its path under `files/`.'),
        finding: z.enum(OFFLINE_FINDINGS).describe('The kind of warning to leave out for it.'),
      }),
    )
    .optional()
    .describe('What cannot work offline on purpose, so that `lint` does not warn of it.'),
  setup: scriptPath.optional().describe('Builds the broken world, once. The learner never sees it run.'),
  remember,
  faults: faults.describe('Calls to the cloud that fail, in every step.'),
  guards: z.array(guard).default([]).describe('Checks that must hold throughout; a miss is `damaged`.'),
  frees: z.array(freed).optional().describe('Values that the rules leave to the learner.'),
  steps: z.array(step).min(1).max(MAX_STEPS, TOO_MANY_STEPS).describe('The tasks, in order.'),
  recap: z
    .strictObject({
      text: text.describe('What was learnt, in Markdown.'),
      commands: z
        .array(
          z.strictObject({
            command: text.describe('As it is typed.'),
            purpose: text.describe('What it is for.'),
          }),
        )
        .default([])
        .describe('Commands to take away.'),
      concepts: z
        .array(z.strictObject({ name: text.describe('The term.'), text: text.describe('What it means.') }))
        .default([])
        .describe('Terms to take away.'),
    })
    .optional()
    .describe('Closes the lesson.'),
  reading: z
    .array(
      z.strictObject({
        title: text.describe('The link’s text.'),
        url: z.url({ protocol: /^https?$/ }).describe('An http or https address.'),
      }),
    )
    .default([])
    .describe('Links for further reading.'),
});

export type Lesson = z.infer<typeof lessonSchema>;
export type Step = Lesson['steps'][number];
export type Check = z.infer<typeof check>;
export type Guard = z.infer<typeof guard>;
export type Freed = z.infer<typeof freed>;
export type Trial = z.infer<typeof trial>;
export type Question = z.infer<typeof question>;
export type Engine = Lesson['sandbox']['engine'];
export type ViewName = keyof NonNullable<Lesson['views_from']>;
