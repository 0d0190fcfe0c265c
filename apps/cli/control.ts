/** What an operator's commands ask of the running server of their data folder. */
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { messageOf, Problem } from '../core/problem';
import { callControlSocket, openControlSocket } from '../lab/host/control-socket';
import type { Accounts } from '../lab/instructors/accounts';
import type { LessonChange } from '../lab/lessons/reload';
import type { InstructorListing } from '../lab/store/instructor-store';

export interface AccountControls {
  /** `origin` is where the site is. */
  invite(email: string): Promise<{ secret: string; origin: string }>;
  list(): Promise<InstructorListing[]>;
  revoke(email: string): Promise<void>;
}

export interface Controls extends AccountControls {
  reload(): Promise<LessonChange[]>;
}

export function accountControls(accounts: Accounts, origin: string): AccountControls {
  return {
    invite: async (email) => ({ secret: await accounts.invite(email), origin }),
    list: () => accounts.list(),
    revoke: (email) => accounts.revoke(email),
  };
}

/** Returns the way to stop. */
export function offerControls(dataDir: string, controls: Controls): Promise<() => Promise<void>> {
  const obey = async (request: IncomingMessage): Promise<object> => {
    const { name, argument } = (await json(request)) as { name: keyof Controls; argument: string };
    return { result: await controls[name](argument) };
  };
  return openControlSocket(dataDir, 'control', (request, response) => {
    void obey(request)
      .catch((error: unknown) => ({ failure: messageOf(error) }))
      .then((reply) => response.end(JSON.stringify(reply)));
  });
}

export function serverControls(dataDir: string, pid: number): Controls {
  const ask = async <Result>(name: keyof Controls, argument?: string): Promise<Result> => {
    const reply = await callControlSocket(dataDir, 'control', JSON.stringify({ name, argument }))
      .then(json)
      .catch((error: unknown) => {
        throw new Problem(
          `The server of ${dataDir} (process ${pid}) does not answer (${messageOf(error)}). ` +
            'If it is starting, try again. If it is of an earlier version, restart it.',
        );
      });
    const { result, failure } = reply as { result: Result; failure?: string };
    if (failure !== undefined) throw new Problem(failure);
    return result;
  };
  return {
    invite: (email) => ask('invite', email),
    list: () => ask('list'),
    revoke: (email) => ask('revoke', email),
    reload: () => ask('reload'),
  };
}
