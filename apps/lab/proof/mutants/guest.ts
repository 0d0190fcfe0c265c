/** Calls to the guest's `mutants` job. What it answers comes from a sandbox, so it is bounded and validated. */
import { posix } from 'node:path';
import { uniqBy } from 'es-toolkit';
import type { z } from 'zod';
import { isModuleFile } from '../../../core/hcl/file-names';
import { type Bundle, freesOf } from '../../../core/lesson/bundle';
import { flatten } from '../../../core/checks/conditions';
import type { Step } from '../../../core/lesson/schema';
import {
  type Mutant,
  type MutateRequest,
  type Mutation,
  mutationSchema,
  type Place,
  type Root,
  type Survey,
  type SurveyRequest,
  surveySchema,
} from '../../../core/mutants/messages';
import { GUEST } from '../../../core/sandbox-paths';
import { lessonEnv } from '../../checks/environment';
import type { LessonSandbox } from '../../checks/lesson-sandbox';
import { outputOf } from '../../sandboxes/exec';
import { replyIn } from '../../sandboxes/reply';
import { isHarmful } from './sample';

/** Each run of Terraform has a shorter limit of its own. */
const LIMITS = { timeoutMs: 600_000, maxOutputBytes: 8 * 2 ** 20 };

type Asked<Request> = Omit<Request, 'engine' | 'env'>;

async function ask<Reply>(
  { sandbox, bundle: { lesson } }: LessonSandbox,
  request: Asked<SurveyRequest> | Asked<MutateRequest>,
  schema: z.ZodType<Reply>,
): Promise<Reply> {
  const stdin = JSON.stringify({ ...request, engine: lesson.sandbox.engine, env: lessonEnv(lesson) });
  return replyIn(schema, await outputOf(sandbox, 'workspace', [GUEST, 'mutants'], { ...LIMITS, stdin }));
}

/** Each folder once, with the workspace of the first check that looks there. */
function placesOf({ checks }: Step): Place[] {
  const places = checks.flatMap(flatten).flatMap(({ plan, state }) => plan ?? state ?? []);
  return uniqBy(
    places.map(({ dir = '.', workspace }) => ({ dir: posix.join(dir, '.'), workspace })),
    ({ dir }) => dir,
  );
}

function starterCode({ files }: Bundle): string {
  return files
    .filter(({ path }) => isModuleFile(posix.basename(path), 'opentofu'))
    .map(({ base64 }) => Buffer.from(base64, 'base64').toString())
    .join('\n');
}

export function surveyRepair(
  lessonSandbox: LessonSandbox,
  step: Step,
  seed: string,
  perKind: number,
): Promise<Survey> {
  const starter = starterCode(lessonSandbox.bundle);
  const baseline = lessonSandbox.start.baseline?.world;
  return ask(lessonSandbox, { seed, perKind, judged: placesOf(step), starter, baseline }, surveySchema);
}

export function mutate(
  lessonSandbox: LessonSandbox,
  step: Step,
  mutant: Mutant,
  all: Root[],
): Promise<Mutation> {
  const roots = all.filter(({ dir }) => mutant.roots.includes(dir));
  const frees = freesOf(lessonSandbox.bundle.lesson, step);
  return ask(lessonSandbox, { mutant, harmful: isHarmful(mutant), roots, frees }, mutationSchema);
}
