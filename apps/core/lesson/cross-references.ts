/** What a schema cannot see: names that must be unique, or must name something else in the lesson. */
import { needsOf } from '../checks/leaves';
import { RULE_IDS } from './rule-ids';
import { guardsOf, hasEntry, hasRules } from './bundle';
import { type Condition, type FactSource, flatten } from '../checks/conditions';
import { factsUsed, type Path } from '../fields/facts';
import { type Finding, UNREADABLE } from './findings';
import { identityFindings } from './identities';
import { stackOf } from '../stacks/stacks';
import type { Check, Lesson, Question, Step } from './schema';
import { didYouMean } from '../fields/suggest';

const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id);

function findingIf(isFound: boolean, path: Path, message: string): Finding[] {
  return isFound ? [{ path, message }] : [];
}

function repeatedIds(lists: { items: { id: string }[]; path: Path }[]): Finding[] {
  const seen = new Set<string>();
  return lists.flatMap(({ items, path }) =>
    items.flatMap(({ id }, index) => {
      const repeated = id !== UNREADABLE && seen.has(id);
      seen.add(id);
      return repeated ? [{ path: [...path, index, 'id'], message: `The id "${id}" is used twice.` }] : [];
    }),
  );
}

function unknown(what: string, name: string, known: string[], path: Path): Finding[] {
  // What could not be read may be the very thing that is named.
  return name === UNREADABLE || known.includes(name) || known.includes(UNREADABLE)
    ? []
    : [{ path, message: `There is no ${what} "${name}".${didYouMean(name, known)}` }];
}

function unknownFacts(node: unknown, known: string[], path: Path): Finding[] {
  return factsUsed(node, path).flatMap((use) =>
    unknown('fact, by this point, named', use.name, known, use.path).map((finding) => ({
      ...finding,
      quote: `fact.${use.name}`,
    })),
  );
}

function factsKnownAt(lesson: Lesson, stepIndex: number): string[] {
  return [lesson, ...lesson.steps.slice(0, stepIndex + 1)].flatMap((part) => Object.keys(part.remember));
}

function questionFindings({ choices, correct }: Question, path: Path): Finding[] {
  if (!choices) return [];
  const ids = idsOf(choices);
  return [
    ...repeatedIds([{ items: choices, path: [...path, 'choices'] }]),
    ...correct.flatMap((name, index) => unknown('choice', name, ids, [...path, 'correct', index])),
    ...findingIf(
      ids.length > 1 && ids.every((id) => id !== UNREADABLE && correct.includes(id)),
      [...path, 'correct'],
      'Every choice is correct, so the question cannot be missed.',
    ),
    ...choices.flatMap(({ id, feedback }, index) =>
      findingIf(
        feedback !== undefined && id !== UNREADABLE && correct.includes(id),
        [...path, 'choices', index, 'feedback'],
        'Feedback is shown only for a wrong choice. Move this to the step’s success.',
      ),
    ),
  ];
}

function checkFindings({ trial, ...check }: Check, facts: string[], path: Path): Finding[] {
  const { checks: trialChecks, ...trialRest } = trial ?? {};
  return [
    ...unknownFacts({ ...check, trial: trialRest }, facts, path),
    ...unknownFacts(
      trialChecks,
      [...facts, ...Object.keys(trial?.remember ?? {})],
      [...path, 'trial', 'checks'],
    ),
    ...Object.keys(trial?.remember ?? {}).flatMap((name) =>
      findingIf(
        name !== UNREADABLE && facts.includes(name),
        [...path, 'trial', 'remember', name],
        `The lesson already has a fact "${name}". Give this one another name.`,
      ),
    ),
    ...(check.question ? questionFindings(check.question, [...path, 'question']) : []),
  ];
}

function shortcutFindings(lesson: Lesson, index: number, name: string, path: Path): Finding[] {
  const later = lesson.steps.slice(index + 1);
  const end = later.findIndex(({ id }) => id === name);
  if (end < 0) return unknown('later step', name, idsOf(later), path);
  const unready = later.slice(0, end + 1).find(hasEntry);
  const isAsked = later[end]?.checks.some(({ question }) => question) && !later[end].passes_with;
  const obstacle = unready
    ? `the step "${unready.id}" has a setup or facts of its own`
    : isAsked && 'it asks a question';
  return findingIf(Boolean(obstacle), path, `"${name}" cannot be judged early: ${obstacle}.`);
}

function stepFindings(lesson: Lesson, step: Step, index: number): Finding[] {
  const path = ['steps', index];
  const { checks, remember, ...rest } = step;
  const facts = factsKnownAt(lesson, index);
  const trials = checks.map((check, at) => ({
    items: check.trial?.checks ?? [],
    path: [...path, 'checks', at, 'trial', 'checks'],
  }));
  const guards = guardsOf(lesson, step);
  const stoppers = idsOf([...guards, ...checks, ...trials.flatMap(({ items }) => items)]);
  if (hasRules(step)) stoppers.push(...RULE_IDS);
  return [
    ...repeatedIds([{ items: step.hints, path: [...path, 'hints'] }]),
    ...repeatedIds([
      { items: lesson.guards, path: ['guards'] },
      { items: checks, path: [...path, 'checks'] },
      ...trials,
    ]).filter((finding) => finding.path[0] === 'steps'),
    ...unknownFacts({ remember }, factsKnownAt(lesson, index - 1), path),
    ...unknownFacts(rest, facts, path),
    ...checks.flatMap((check, at) => checkFindings(check, facts, [...path, 'checks', at])),
    ...step.rejects.flatMap(({ by }, at) =>
      unknown('check or guard in this step named', by, stoppers, [...path, 'rejects', at, 'by']),
    ),
    ...(step.passes_with ? shortcutFindings(lesson, index, step.passes_with, [...path, 'passes_with']) : []),
  ];
}

export function crossReferenceFindings(lesson: Lesson): Finding[] {
  const { title, summary, topic, reading } = lesson;
  const stepIds = idsOf(lesson.steps);
  return [
    ...repeatedIds([{ items: lesson.steps, path: ['steps'] }]),
    ...repeatedIds([{ items: lesson.guards, path: ['guards'] }]),
    ...Object.entries(lesson.views_from ?? {}).flatMap(([view, name]) =>
      unknown('step', name, stepIds, ['views_from', view]),
    ),
    ...identityFindings(lesson.sandbox.identities, stackOf(lesson.sandbox)),
    ...unknownFacts(lesson.remember, [], ['remember']),
    ...factsUsed({ title, summary, topic, reading }).map(({ path }) => ({
      path,
      message: 'This is the same for every learner, so it cannot quote a fact.',
    })),
    ...unknownFacts({ story: lesson.story, recap: lesson.recap }, factsKnownAt(lesson, stepIds.length), []),
    ...lesson.guards.flatMap((guard, index) => {
      const path = ['guards', index];
      const firstCovered = stepIds.findIndex((id) => guard.steps?.includes(id) ?? true);
      return [
        ...(guard.steps ?? []).flatMap((name, at) => unknown('step', name, stepIds, [...path, 'steps', at])),
        ...unknownFacts(guard, factsKnownAt(lesson, firstCovered < 0 ? stepIds.length : firstCovered), path),
        ...findingIf(
          needsOf(flatten(guard)).commands,
          path,
          'A guard cannot rest on a command: the log of commands is the learner’s own word.',
        ),
      ];
    }),
    ...unknownFacts(lesson.faults, factsKnownAt(lesson, stepIds.length), ['faults']),
    ...(lesson.frees ?? []).flatMap(({ steps = [] }, index) =>
      steps.flatMap((name, at) => unknown('step', name, stepIds, ['frees', index, 'steps', at])),
    ),
    ...lesson.steps.flatMap((step, index) => stepFindings(lesson, step, index)),
  ];
}

type Named = { script: string; path: Path }[];

/** Every script that the lesson names, with the place that names it. */
export function scriptsNamed(lesson: Lesson): Named {
  const named = (script: string | undefined, path: Path): Named =>
    script === undefined || script === UNREADABLE ? [] : [{ script, path }];
  const inChecks = (checks: Condition[], path: Path): Named =>
    checks.flatMap((check, at) =>
      needsOf(flatten(check)).scripts.flatMap((script) => named(script, [...path, at])),
    );
  const inFacts = (remember: Record<string, FactSource>, path: Path): Named =>
    Object.entries(remember).flatMap(([name, source]) =>
      needsOf([source]).scripts.flatMap((script) => named(script, [...path, 'remember', name])),
    );
  return [
    ...named(lesson.setup, ['setup']),
    ...inFacts(lesson.remember, []),
    ...inChecks(lesson.guards, ['guards']),
    ...lesson.steps.flatMap((step, index) => {
      const path = ['steps', index];
      return [
        ...named(step.setup, [...path, 'setup']),
        ...inFacts(step.remember, path),
        ...inChecks(step.checks, [...path, 'checks']),
        ...step.checks.flatMap(({ trial }, at) => {
          const trialPath = [...path, 'checks', at, 'trial'];
          if (!trial) return [];
          return [
            ...named(trial.script, [...trialPath, 'script']),
            ...inFacts(trial.remember, trialPath),
            ...inChecks(trial.checks, [...trialPath, 'checks']),
          ];
        }),
        ...named(step.solution, [...path, 'solution']),
        ...step.accepts.flatMap((answer, at) => named(answer, [...path, 'accepts', at])),
        ...step.rejects.flatMap(({ answer }, at) => named(answer, [...path, 'rejects', at, 'answer'])),
      ];
    }),
  ];
}
