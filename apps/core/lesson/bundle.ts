import { Problem } from '../problem';
import { flatten } from '../checks/conditions';
import type { PackageId } from '../modules/package';
import type { Freed, Guard, Lesson, Step } from './schema';

export interface StarterFile {
  /** Relative to the project folder. */
  path: string;
  base64: string;
  executable: boolean;
}

/** A registry or git module at one version. Its files' paths are from its own root. */
export interface ModulePackage extends PackageId {
  files: StarterFile[];
}

export interface Picture {
  /** Its media type, such as image/png. */
  type: string;
  base64: string;
}

/** A lesson with everything that it needs, so that an attempt does not depend on the lesson's folder. */
export interface Bundle {
  slug: string;
  lesson: Lesson;
  files: StarterFile[];
  /** By the path that the lesson gives. */
  scripts: Record<string, string>;
  modules?: ModulePackage[];
  /** By the path that the lesson's Markdown gives, normalised: `pictures/net.png`. */
  pictures?: Record<string, Picture>;
  /** By language tag: the whole lesson, with that translation's text laid over it. */
  translations?: Record<string, Lesson>;
}

export function scriptOf(bundle: Bundle, path: string): string {
  const script = bundle.scripts[path];
  if (script === undefined) throw new Error(`The lesson ${bundle.slug} has no script ${path}.`);
  return script;
}

export function stepOf(lesson: Lesson, id: string): Step {
  const step = lesson.steps.find((candidate) => candidate.id === id);
  if (step) return step;
  const known = lesson.steps.map((candidate) => candidate.id).join(', ');
  throw new Problem(`The lesson has no step "${id}". Its steps are ${known}.`, 'bad-request');
}

export function stepsBefore(lesson: Lesson, id: string | null): Step[] {
  return id === null ? lesson.steps : lesson.steps.slice(0, lesson.steps.indexOf(stepOf(lesson, id)));
}

export function stepAfter(lesson: Lesson, id: string): Step | undefined {
  return lesson.steps[stepsBefore(lesson, id).length + 1];
}

export function guardsOf(lesson: Lesson, step: Step): Guard[] {
  return lesson.guards.filter((guard) => guard.steps?.includes(step.id) ?? true);
}

/** Whether the step judges a plan, the state or the cloud, and so is held to the rules. */
export function hasRules({ checks }: Step): boolean {
  return checks.some(
    (check) => check.trial ?? flatten(check).some(({ plan, state, cloud }) => plan ?? state ?? cloud),
  );
}

export function freesOf(lesson: Lesson, step: Step): Freed[] {
  return (lesson.frees ?? []).filter((freed) => freed.steps?.includes(step.id) ?? true);
}

/** What a lesson or a step does before the learner begins it. */
export type Entry = Pick<Step, 'setup' | 'remember'>;

export function hasEntry(step: Entry): boolean {
  return step.setup !== undefined || Object.keys(step.remember).length > 0;
}
