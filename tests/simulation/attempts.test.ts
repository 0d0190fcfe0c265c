import { setImmediate as turn } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import { sum } from 'es-toolkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { AttemptEvent } from '../../apps/core/attempt/events';
import type { History } from '../../apps/core/attempt/record';
import { needsLease, progressIn, sandboxIn } from '../../apps/core/attempt/state';
import { rowOf as storedRowOf } from '../../apps/core/attempt/stored';
import type { ClassReport } from '../../apps/core/classes/report';
import type { Bundle } from '../../apps/core/lesson/bundle';
import { gradebookOf } from '../../apps/lab/classes/gradebook';
import { gradeOf, memberRowOf } from '../../apps/lab/classes/report';
import { type Outline, standingOf } from '../../apps/lab/classes/standing';
import { debriefOf } from '../../apps/lab/debrief/debrief';
import { outages } from '../../apps/lab/host/outages';
import type { AttemptStory } from '../../apps/lab/store/class-store';
import { orphansAmong } from '../../apps/lab/upkeep/orphans';
import { CAPACITY, type Loaded, type Luck, type Row, Simulation, SNAPSHOT, STEPS } from './simulation';

const bundle = {
  lesson: { guards: [], steps: STEPS.map((id) => ({ id, title: id, hints: [], solution: 's', checks: [] })) },
  scripts: { s: 'true' },
} as unknown as Bundle;

/** Each is made from what the learner's page showed, which may be out of date by the time that it is decided. */
const EVENTS: Record<string, (sandboxId: string, stepId: string, other: string) => AttemptEvent> = {
  pass: (sandboxId, stepId) => ({ type: 'passed', sandboxId, stepId, ahead: false, snapshot: SNAPSHOT }),
  damage: (sandboxId, stepId, other) => ({
    type: 'judged',
    sandboxId,
    stepId,
    damage: other === 'one' ? [] : [other],
  }),
  hint: (_, stepId) => ({ type: 'hint', stepId, hints: ['first', 'second'] }),
  show: (_, stepId) => ({ type: 'show-solution', stepId }),
  apply: (sandboxId, stepId) => ({
    type: 'apply-solution',
    sandboxId,
    stepId,
    work: SNAPSHOT,
    solved: SNAPSHOT,
    replies: {},
  }),
  skip: (sandboxId, stepId) => ({ type: 'skip', sandboxId, stepId, work: SNAPSHOT, solved: SNAPSHOT }),
  undo: (_, __, stepId) => ({ type: 'undo', stepId, replies: {}, finishedAt: null }),
  rewind: (_, __, stepId) => ({ type: 'rewind', stepId }),
  'go back': (sandboxId) => ({ type: 'go-back', sandboxId, lastEdit: 0 }),
  recover: (sandboxId) => ({ type: 'replace', sandboxId, cause: 'recovered' }),
  end: () => ({ type: 'stop', status: 'ended' }),
  resume: () => ({ type: 'resume' }),
};
const OTHERS = [
  'begin',
  'begin',
  'start over',
  'hand over',
  'kill',
  'erase',
  'outage',
  'recovery',
  'recovery',
  'settle',
  'settle',
];

const pick = fc.nat(11);
const moves = fc.array(
  fc.oneof(
    {
      weight: 5,
      arbitrary: fc.record({ kind: fc.constantFrom(...Object.keys(EVENTS), 'pass', 'pass', 'resume'), pick }),
    },
    { weight: 3, arbitrary: fc.record({ kind: fc.constantFrom(...OTHERS), pick }) },
    {
      weight: 6,
      arbitrary: fc.record({
        kind: fc.constantFrom('well', 'well', 'well', 'well', 'well', 'well', 'badly', 'lost', 'unanswered'),
        pick,
      }),
    },
  ),
  { maxLength: 120, size: 'max' },
);

/** Gives the passes that were acknowledged. */
async function play(world: Simulation, script: { kind: string; pick: number }[]) {
  const passes: { id: string; stepId: string }[] = [];
  for (const { kind, pick } of script) {
    const all = [...world.loaded.values()];
    const some = all[pick % all.length];
    const make = EVENTS[kind];
    if (kind === 'begin' || !some) void world.ask(world.create('abc'.charAt(pick % 3)));
    else if (make) {
      const { phase, stepId } = some.actor.state;
      const event = make(
        sandboxIn(phase)?.id ?? '',
        stepId ?? 'three',
        STEPS[Math.floor(pick / 4)] as string,
      );
      void world.ask(world.request(some, event)).then((done) => {
        if (done && event.type === 'passed') passes.push({ id: some.holder.id, stepId: event.stepId });
      });
    } else if (kind === 'start over') void world.ask(world.create(some.holder.learner, some));
    else if (kind === 'hand over') void world.ask(world.handOver(some));
    else if (kind === 'erase') void world.ask(world.erase(some));
    else if (kind === 'kill') world.kill(pick % 2);
    else if (kind === 'outage') world.fail();
    else if (kind === 'recovery') outages.answered('database');
    else if (kind === 'settle') await world.settle();
    else world.jobs.splice(pick % world.jobs.length, 1)[0]?.end(kind as Luck);
    await turn();
  }
  await world.settle();
  return passes;
}

/** Where the journal alone says that the learner is. */
function replay({ journal }: Row): string | null {
  let at: string | null = 'one';
  for (const { stepId, happening } of journal) {
    if (happening.kind === 'rewind') at = happening.to;
    if (happening.kind !== 'pass' && happening.kind !== 'skip') continue;
    expect(stepId).toBe(at);
    at = STEPS[STEPS.indexOf(stepId ?? '') + 1] ?? null;
  }
  return at;
}

function expectReportsToAgree(row: Row, { actor, heard }: Loaded) {
  const now = new Date();
  const stored: History = { ...row, isRunning: row.status === 'ready' };
  const outline = {
    ...row,
    ...actor.state,
    isRunning: false,
    journal: heard,
    slug: 'lesson',
    updatedAt: now,
  } as Outline;
  const board = standingOf([outline], bundle.lesson);
  const grade = gradeOf(bundle.lesson, memberRowOf([{ ...row, ...stored, misses: [] } as AttemptStory], now));
  const report = { lessons: [{ title: 'L' }], members: [{ name: 'A', grades: [grade] }] } as ClassReport;
  const [csv = {}] = parse<Record<string, string>>(gradebookOf(report), { bom: true, columns: true });
  const { steps, totals } = debriefOf(bundle, row, stored, now);
  const count = (outcomes: string[], ...wanted: string[]) =>
    wanted.map((one) => outcomes.filter((it) => it === one).length);

  const figures = [grade.alone, grade.solution, grade.skipped, grade.hints, grade.damage];
  const columns = [
    'steps solved alone',
    'steps solved with the solution',
    'steps skipped',
    'hints',
    'damage',
  ];
  expect(columns.map((column) => Number(csv[`L: ${column}`]))).toEqual(figures);
  expect([
    ...count(Object.values(board.outcomes), 'alone', 'solution', 'skipped'),
    ...[board.hints, board.damage].map((byStep) => sum(Object.values(byStep))),
  ]).toEqual(figures);
  const outcomes = steps.map(({ outcome }) => outcome);
  expect([...count(outcomes, 'passed', 'solution', 'skipped'), totals.hints, totals.damage]).toEqual(figures);
  expect(totals.spentMs).toBe(grade.spentMs);
}

function expectNothingStuckOrLeaked(world: Simulation) {
  const actors = [...world.loaded.values()].map(({ actor }) => actor);
  const phases = actors.map(({ state }) => state.phase.is);
  const running = phases.filter((is) => is === 'running').length;
  expect(phases.filter((is) => !['running', 'queued', 'stopped', 'failed'].includes(is))).toEqual([]);
  expect(running).toBeLessThanOrEqual(CAPACITY);
  if (phases.includes('queued')) expect(running).toBe(CAPACITY);

  for (const { state, lease } of actors) expect(Boolean(lease)).toBe(needsLease(state.phase));
  const leased = [...world.loaded].flatMap(([id, { actor }]) => (actor.lease ? id : []));
  expect([...world.places.keys()].sort()).toEqual(leased.sort());

  // The reconciler removes what is left, but only a kill or a move may leave anything.
  const named = [...world.rows.values()].flatMap(({ sandboxId }) => sandboxId ?? []);
  const listed = [...world.sandboxes].map(([id, server]) => ({ id, server, owner: 'attempt:any' }));
  const orphans = orphansAmong(listed, [...world.rows.values()], []);
  expect(
    orphans.filter(({ server, id }) => !server.isDead && !world.abandoned.has(id)).map(({ id }) => id),
  ).toEqual([]);
  expect(listed.length - orphans.length).toBe(named.length);
}

test('through commands, kills, outages and hand-overs in any order, nothing is lost, leaked or stuck, and the reports agree', async () => {
  const seen = new Set<string>();
  const property = fc.asyncProperty(moves, async (script) => {
    const world = new Simulation();
    try {
      const passes = await play(world, script);
      expect(world.faults).toEqual([]);
      expectNothingStuckOrLeaked(world);
      for (const [id, loaded] of world.loaded) {
        const row = world.rows.get(id) as Row;
        const { state } = loaded.actor;
        expect(row).toMatchObject({ ...storedRowOf(state), undoable: state.undoable });
        expect([row.journal, row.stepId]).toEqual([loaded.heard, replay(row)]);
        for (const step of STEPS) {
          expect(progressIn(row, step)).toEqual(progressIn(state, step));
          const stored = row.journal.filter(
            ({ stepId, happening }) => stepId === step && happening.kind === 'pass',
          ).length;
          expect(stored).toBeGreaterThanOrEqual(
            passes.filter((pass) => pass.id === id && pass.stepId === step).length,
          );
          if (stored > 0) expect(row.begun).toContain(STEPS[STEPS.indexOf(step) + 1] ?? null);
        }
        expectReportsToAgree(row, loaded);
        for (const { happening } of row.journal) seen.add(happening.kind);
      }

      for (const loaded of world.loaded.values())
        void world.ask(world.request(loaded, { type: 'stop', status: 'ended' }));
      await world.settle();
      expectNothingStuckOrLeaked(world);
      expect(world.places.size).toBe(0);
    } finally {
      world.close();
    }
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 600),
  });
  expect([...seen].sort()).toEqual([
    'arrival',
    'damage',
    'departure',
    'hint',
    'pass',
    'rewind',
    'skip',
    'solution',
  ]);
});
