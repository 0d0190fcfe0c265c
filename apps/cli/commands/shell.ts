import { pipeline } from 'node:stream/promises';
import { factVariables } from '../../core/guest-values';
import { stepOf } from '../../core/lesson/bundle';
import { PROJECT } from '../../core/sandbox-paths';
import { learnerEnv } from '../../lab/checks/environment';
import type { LessonSandbox } from '../../lab/checks/lesson-sandbox';
import { findLesson, loadBundle } from '../../lab/lessons/load';
import { solveUpTo } from '../../lab/proof/solve';
import { playable } from '../playable';
import { type LabOptions, progress, withLab } from '../with-lab';

async function attach(lessonSandbox: LessonSandbox, command: string | undefined): Promise<number> {
  const { stdin, stdout, stderr } = process;
  const tty = Boolean(stdin.isTTY && stdout.isTTY);
  const env = Object.entries({
    ...factVariables(lessonSandbox.facts),
    ...learnerEnv(lessonSandbox.bundle.lesson),
    TERM: tty ? 'xterm-256color' : 'dumb',
  });
  const channel = await lessonSandbox.sandbox.open(
    'workspace',
    [
      'env',
      '-C',
      PROJECT,
      ...env.map((pair) => pair.join('=')),
      'bash',
      ...(command === undefined ? [] : ['-c', command]),
    ],
    { tty },
  );
  // A command that ends at once has no terminal left to resize.
  const resize = (): void =>
    void channel.resize({ cols: stdout.columns, rows: stdout.rows }).catch(() => undefined);
  if (tty) {
    stdin.setRawMode(true);
    stdout.on('resize', resize);
    resize();
  }
  stdin.pipe(channel.stdin);
  try {
    await Promise.all([
      pipeline(channel.stdout, stdout, { end: false }),
      pipeline(channel.stderr, stderr, { end: false }),
    ]);
    return await channel.exitCode();
  } finally {
    if (tty) stdin.setRawMode(false);
  }
}

export function shell(
  name: string,
  options: LabOptions & { step?: string; command?: string },
): Promise<number> {
  const folder = findLesson(name, options.lessons);
  const bundle = loadBundle(folder);
  const step = stepOf(bundle.lesson, options.step ?? bundle.lesson.steps[0]?.id ?? '');
  return withLab(options, async (lab) => {
    await playable(lab.driver, [{ folder, bundle }]);
    return lab.throwaways.use(async (sandbox) => {
      await sandbox.prioritise();
      progress(`Bringing ${bundle.slug} to the start of ${step.id}`);
      const lessonSandbox = await solveUpTo(lab, sandbox, bundle, step.id);
      return lessonSandbox.faults.duringAnswer(() => attach(lessonSandbox, options.command));
    }, bundle.lesson.sandbox);
  });
}
