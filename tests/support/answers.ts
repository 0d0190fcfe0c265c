import { join } from 'node:path';
import { assert, expect } from 'vitest';
import { stepOf } from '../../apps/core/lesson/bundle';
import { lessonSchema } from '../../apps/core/lesson/schema';
import { shownVerdict } from '../../apps/core/shown';
import type { Verdict } from '../../apps/core/verdict';
import { loadBundle } from '../../apps/lab/lessons/load';
import { judgeAnswer } from '../../apps/lab/proof/answer';
import { solveUpTo } from '../../apps/lab/proof/solve';
import { unpack } from '../../apps/lab/sandboxes/guest';
import type { TestLab } from './lab';

export const fixtureLesson = (slug: string) =>
  loadBundle(join(import.meta.dirname, '../fixtures/check-lessons', slug));

/** Everything that a verdict tells the learner. */
export const wordsOf = (verdict: Verdict) => {
  const { notice, guards, checks } = shownVerdict(verdict);
  return [notice, ...[...guards, ...checks].flatMap(({ actual, diagnostic }) => [actual, diagnostic])]
    .filter(Boolean)
    .join('\n');
};

/** A condition, its status, and words that the learner must be shown. */
export type Row = [condition: object, status: string, shown?: string];
export const holds = (condition: object): Row => [condition, 'holds'];
export const misses = (condition: object, shown?: string): Row => [condition, 'misses', shown];
export const blocked = (condition: object, shown: string): Row => [condition, 'blocked', shown];

const waitFor = (condition: string) => `until ${condition} || ((SECONDS > 60)); do sleep 0.1; done`;

/** One sandbox at the start of a fixture lesson, for many answers in turn. It goes when the lab closes. */
export async function openBench(lab: TestLab, slug: string) {
  const bundle = fixtureLesson(slug);
  const [first] = bundle.lesson.steps;
  assert(first);
  const sandbox = await lab.driver.create('test');
  const lessonSandbox = await solveUpTo(lab, sandbox, bundle, first.id);
  const { files } = await lessonSandbox.look();

  /** Runs a script as the learner. Its last command must succeed. */
  async function run(script: string) {
    const { exitCode, transcript } = await lessonSandbox.runAsLearner(script);
    if (exitCode !== 0) throw new Error(`The script ended with ${exitCode}:\n${transcript}`);
    return transcript;
  }

  /** A round of checks written on the spot, read as a lesson's would be. */
  async function judgeChecks(conditions: object[]) {
    const checks = conditions.map((condition, at) => ({ id: `check-${at}`, message: 'No.', ...condition }));
    const [step] = lessonSchema.parse({ ...bundle.lesson, steps: [{ ...first, checks }] }).steps;
    assert(step);
    return shownVerdict((await judgeAnswer(lab, lessonSandbox, step)).verdict);
  }

  async function results(...conditions: object[]) {
    const { checks, notice } = await judgeChecks(conditions);
    if (notice) throw new Error(notice);
    return checks;
  }

  return {
    lessonSandbox,
    sandbox,
    run,
    judgeChecks,
    /** Puts the files back, and leaves the cloud as it is. */
    reset: () => unpack(sandbox, 'workspace', 'whole', files),
    judge: async (stepId = first.id) =>
      shownVerdict((await judgeAnswer(lab, lessonSandbox, stepOf(bundle.lesson, stepId))).verdict),
    results,
    async expectRound(rows: Row[]) {
      const found = await results(...rows.map(([condition]) => condition));
      rows.forEach(([condition, status, shown], at) => {
        const label = `${JSON.stringify(condition)} gave ${JSON.stringify(found[at])}`;
        expect.soft(found[at]?.status, label).toBe(status);
        if (shown) expect.soft(`${found[at]?.actual}\n${found[at]?.diagnostic}`, label).toContain(shown);
      });
    },
    /** Starts a command that outlives the script, and waits until it has printed `sign`. */
    leaveRunning: (command: string, sign: string) =>
      run(`
        cd ~/tf-garden; scratch=/run/tfgarden; rm -f $scratch/{keys,screen,status}; mkfifo $scratch/keys
        (${command}; echo $? >$scratch/status) <>$scratch/keys >$scratch/screen 2>&1 &
        ${waitFor(`grep -qs '${sign}' $scratch/screen || [ -s $scratch/status ]`)}
        grep '${sign}' $scratch/screen || { cat $scratch/screen; false; }`),
    /** Types a line to that command, and gives its exit status once it ends. */
    finishWith: async (line: string) =>
      Number(
        await run(`
          cd /run/tfgarden; echo '${line}' 1<>keys
          ${waitFor('[ -s status ]')}; cat status`),
      ),
  };
}

export type Bench = Awaited<ReturnType<typeof openBench>>;
