/** What the tests of faults share. */
import { uniq } from 'es-toolkit';
import { runningServer } from '../../apps/lab/host/installation';
import { type Learner, newLearner, PATIENT } from './learner';
import { DRILL_LESSONS, type TestServer } from './server';

export const DRILL = ['--lessons', DRILL_LESSONS];
/** For what is over in a moment. */
export const KEEN = { ...PATIENT, interval: 10 };

export const idleSeconds = (seconds: number) => [...DRILL, '--idle-minutes', String(seconds / 60)];

export async function beginDrill(server: TestServer) {
  const learner = await newLearner(server);
  const { id } = await learner.begin('drill');
  await learner.until(({ verdict }) => verdict);
  return { ...learner, id, sandboxId: (await learner.sandbox()).id };
}

/** Waits for a ready sandbox other than the one named. */
export function replaced(learner: Learner, sandboxId: string) {
  return learner.until(({ sandbox }) => 'id' in sandbox && sandbox.id !== sandboxId);
}

export const pidOf = (server: TestServer) => Number(runningServer(server.installation.dataDir));

export async function sandboxIds(server: Pick<TestServer, 'containers'>) {
  return uniq((await server.containers()).map(({ Labels }) => Labels['tfgarden.sandbox'])).sort();
}

export const readiness = async (server: TestServer) => (await fetch(`${server.url}/readyz`)).status;
