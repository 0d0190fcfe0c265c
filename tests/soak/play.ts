/** One learner's attempt, with its disconnects and perhaps a kill of the server. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { LimitFunction } from 'p-limit';
import { expect } from 'vitest';
import { LABELS } from '../../apps/lab/sandboxes/limits';
import { DockerDriver } from '../../apps/lab/sandboxes/docker/docker-driver';
import type { openTestInstallation } from '../support/lab';
import { Visitor } from '../support/visitor';
import type { KillMoment, Part } from './script';
import type { ProbedServer } from './server';

export interface Soak {
  host: Awaited<ReturnType<typeof openTestInstallation>>;
  server: ProbedServer;
  /** One kill at a time, so that each lands where it is aimed. */
  killing: LimitFunction;
  /** Each is noted only once it is known to have landed at that moment. */
  kills: KillMoment[];
  disconnects: number;
  /** The owner of each attempt whose pass a client saw. */
  passes: Map<string, string>;
  /** What no learner should have seen. */
  wrongs: Set<string>;
}

const START_TRIES = 5;

async function end(visitor: Visitor) {
  // After a kill, a sandbox may be starting again, and cannot be ended yet.
  await visitor.until(
    'the end',
    async () => (await visitor.act('end')).sandbox.state === 'ended' || sleep(500),
  );
}

/** It landed if a sandbox was being made for the attempt, and the next server had no record of that one. */
async function killDuringStart({ host, server, kills }: Soak, visitor: Visitor) {
  const seen = new Set<string | undefined>([undefined]);
  for (let tries = 1; ; tries += 1) {
    let making: string | undefined;
    await visitor.until('its first container', async () => {
      making = (await host.containers())
        .filter(({ Labels }) => Labels[LABELS.owner] === `attempt:${visitor.id}`)
        .map(({ Labels }) => Labels[LABELS.sandbox])
        .find((id) => !seen.has(id));
      return making ?? visitor.sandboxId;
    });
    if (making) {
      await server.stop('SIGKILL');
      await server.launch();
      await visitor.until('a sandbox', () => visitor.sandboxId);
      if (visitor.sandboxId !== making) return void kills.push('start');
    }
    // It had the pool's spare, or was just too quick.
    expect(tries, 'starts that ended before the kill').toBeLessThan(START_TRIES);
    seen.add(making);
    await end(visitor);
    await visitor.until('the page to see the end', () => !visitor.sandboxId);
    await visitor.act('resume');
  }
}

/** It landed if Terraform is inside the same resource before and after. The apply then goes on with no server. */
async function killDuringApply({ host, server, kills }: Soak, visitor: Visitor, apply: () => Promise<void>) {
  const driver = new DockerDriver(host.docker, host.installation.id, {});
  const sandbox = driver.get(visitor.sandboxId ?? '');
  const isHeld = async () =>
    (await sandbox.exec('workspace', ['pgrep', '-f', '^/bin/sh -c while test'])).exitCode === 0;
  await sandbox.exec('workspace', ['touch', '/tmp/hold']);
  await apply();
  await visitor.until('the apply to be halfway', () => sleep(500).then(isHeld));
  await server.stop('SIGKILL');
  expect(await isHeld(), 'the apply outlives the server').toBe(true);
  kills.push('apply');
  await sandbox.exec('workspace', ['rm', '/tmp/hold']);
  await server.launch();
}

/** The probe says when it has landed. Whatever caused the snapshot must then finish on the next server. */
async function killDuringSnapshot(soak: Soak, visitor: Visitor, at: KillMoment, cause: () => Promise<void>) {
  const { server, kills } = soak;
  await server.trapSnapshotOf(visitor.id);
  const kill = async () => {
    await visitor.until('a snapshot', () => server.trapSprung(visitor.id));
    kills.push(at);
    await server.launch();
  };
  await Promise.all([cause(), kill()]);
}

export async function play(soak: Soak, { owner, lesson, kill, chance }: Part) {
  const { server, killing, passes, wrongs } = soak;
  const visitor = new Visitor(server.url, {
    onView({ id, steps, verdict }) {
      if (steps[0]?.state === 'passed') passes.set(id, owner);
      else if (passes.has(id)) wrongs.add(`${owner} lost a pass`);
      if (verdict?.kind === 'error') wrongs.add(`${owner} got an error: ${verdict.notice}`);
    },
  });
  const mayDisconnect = async (when: string) => {
    if (chance(when) < 0.5) return;
    await sleep(1500 * chance(`${when}, after`));
    visitor.disconnect(2000 * chance(`${when}, for`));
    soak.disconnects += 1;
  };
  const apply = () => visitor.run(`terraform apply -auto-approve -var owner=${owner}`);

  try {
    if (kill === 'start')
      await killing(() => visitor.begin(lesson).then(() => killDuringStart(soak, visitor)));
    else await visitor.begin(lesson).then(() => mayDisconnect('starting'));
    await visitor.until('a sandbox', () => visitor.sandboxId);
    const { sandboxId } = visitor;
    await visitor.until('the untouched step to fail', () => visitor.view?.verdict?.kind === 'fail');

    if (kill === 'apply') await killing(() => killDuringApply(soak, visitor, apply));
    else if (kill === 'snapshot of a pass')
      await killing(() => killDuringSnapshot(soak, visitor, kill, apply));
    else await apply();
    await mayDisconnect('applying');
    if (kill === 'random') {
      await killing(async () => {
        await sleep(4000 * chance('kill, after'));
        await server.stop('SIGKILL');
        soak.kills.push(kill);
        await server.launch();
      });
    }
    // Nobody presses the check button, or types the command again.
    await visitor.until('the pass', () => passes.has(visitor.id));
    await visitor.until('the apply’s output', () => visitor.screen.includes('Apply complete!'));
    expect(visitor.sandboxId, `the sandbox of ${owner}`).toBe(sandboxId);

    if (kill !== 'snapshot at the end') await end(visitor);
    else await killing(() => killDuringSnapshot(soak, visitor, kill, () => end(visitor)));
  } finally {
    visitor.close();
  }
}
