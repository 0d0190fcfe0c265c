import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { ClassSummary } from '../../apps/core/classes/board';
import { tfgarden } from './cli';

export const PASSWORD = 'correct horse battery';

export async function inviteLink(dataDir: string, email: string) {
  const { stdout, stderr } = await tfgarden(['instructor', 'invite', email], { dataDir });
  if (!stdout) throw new Error(stderr);
  return stdout.trim();
}

/** A browser's worth of cookies, and the JSON API. */
export class Caller {
  private readonly cookies = new Map<string, string>();

  /** `headers` go with each request. */
  constructor(
    readonly site: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  get cookie() {
    return [...this.cookies.values()].join('; ');
  }

  async send(method: string, path: string, body?: unknown) {
    const response = await fetch(`${this.site}/api/v1${path}`, {
      method,
      headers: { ...this.headers, cookie: this.cookie },
      body: JSON.stringify(body),
    });
    for (const line of response.headers.getSetCookie())
      this.cookies.set(line.split('=')[0] ?? '', line.split(';')[0] ?? '');
    return response;
  }

  /** Throws the status and the message of a refusal. */
  async ask<Reply>(method: string, path: string, body?: unknown) {
    const response = await this.send(method, path, body);
    if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
    return (await response.json()) as Reply;
  }

  /** Resolves once the first view has come. */
  async follow<View>(path: string, onView?: (view: View) => void) {
    const socket = new WebSocket(`${this.site.replace('http', 'ws')}/api/v1${path}`, {
      headers: { cookie: this.cookie },
    });
    const followed = { socket, view: undefined as View };
    socket.on('message', (json) => {
      followed.view = JSON.parse(String(json)) as View;
      onView?.(followed.view);
    });
    await once(socket, 'message');
    socket.on('error', () => undefined);
    return followed;
  }
}

export async function newInstructor(site: string, dataDir: string, email: string) {
  const caller = new Caller(site);
  const secret = new URL(await inviteLink(dataDir, email)).hash.slice(1);
  await caller.ask('POST', '/instructor/invitation/accept', { secret, password: PASSWORD });
  return caller;
}

export async function newClass(instructor: Caller, settings: object) {
  const made = await instructor.ask<ClassSummary>('POST', '/instructor/classes', {
    name: 'Tuesday',
    ...settings,
  });
  return { ...made, path: `/instructor/classes/${made.id}` };
}
