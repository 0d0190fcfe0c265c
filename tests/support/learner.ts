import { vi } from 'vitest';
import { PROJECT } from '../../apps/core/sandbox-paths';
import type { AttemptView } from '../../apps/core/views';
import { DockerDriver } from '../../apps/lab/sandboxes/docker/docker-driver';
import type { TestServer } from './server';

export const PATIENT = { timeout: 180_000, interval: 250 };

/** Someone who uses the JSON API, with a cookie of their own. */
export async function newLearner(server: TestServer) {
  const cookie = (await fetch(`${server.url}/api/v1/lessons`)).headers.get('set-cookie')?.split(';')[0] ?? '';
  let id = '';
  const request = (method: string, path: string, body?: unknown, headers = {}) =>
    fetch(`${server.url}/api/v1${path}`, {
      method,
      headers: { cookie, ...headers },
      body: JSON.stringify(body),
    });
  const viewFrom = async (reply: Promise<Response>) => {
    const response = await reply;
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as AttemptView;
  };
  const view = () => viewFrom(request('GET', `/attempts/${id}`));
  const until = (wanted: (view: AttemptView) => unknown) =>
    vi.waitFor(async () => {
      const seen = await view();
      if (!wanted(seen))
        throw new Error(`Still waiting, at ${JSON.stringify({ ...seen, lesson: undefined })}`);
      return seen;
    }, PATIENT);
  const ready = () => until(({ sandbox }) => sandbox.state === 'ready');
  /** Presses the start button, and does not wait for the sandbox. */
  const click = async (lesson: string, fresh = false, classId?: string) => {
    const clicked = await viewFrom(request('POST', '/attempts', { lesson, fresh, class: classId }));
    id = clicked.id;
    return clicked;
  };
  const sandbox = async () => {
    const { id: sandboxId } = (await ready()).sandbox as { id: string };
    return new DockerDriver(server.docker, server.installation.id, {}).get(sandboxId);
  };
  return {
    cookie,
    request,
    view,
    until,
    ready,
    sandbox,
    click,
    begin: (lesson: string, fresh = false, classId?: string) => click(lesson, fresh, classId).then(ready),
    act: (action: string, body?: unknown) => viewFrom(request('POST', `/attempts/${id}/${action}`, body)),
    /** Runs a command in their workspace, and gives all that it printed. */
    async run(command: string) {
      const { stdout } = await (
        await sandbox()
      ).exec('workspace', ['env', '-C', PROJECT, 'bash', '-c', `exec 2>&1; ${command}`]);
      return stdout.toString();
    },
  };
}

export type Learner = Awaited<ReturnType<typeof newLearner>>;

export const currentStep = ({ steps }: AttemptView) => steps.find(({ state }) => state === 'current')?.id;
