/** Finds a request's route, lets in only those whom its path allows, and types what its handler is given. */
import type { IncomingMessage } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { TrieRouter } from 'hono/router/trie-router';
import type { WebSocket } from 'ws';
import type { z } from 'zod';
import {
  API_PATH,
  type BodySchema,
  type PathParams,
  type QueryParams,
  type Raw,
  type ReplyType,
  type Route,
} from '../../core/api/route';
import { type RouteKey, routes } from '../../core/api/routes';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Attempt } from '../attempts/attempt';
import type { Classroom, Membership } from '../classes/classroom';
import type { Instructor } from '../instructors/accounts';
import { clientAddress } from './address';
import { languagesIn } from './language';
import { learnerIn } from './learner';
import type { Site } from './site';

export type Env = { Bindings: HttpBindings };

/** What to do with a socket whose handshake was accepted. `stopping` aborts when the server stops. */
export type Serve = (socket: WebSocket, stopping: AbortSignal) => void;

export interface Caller {
  request: IncomingMessage;
  /** Reading it throws while the database cannot say. */
  readonly learner: string;
  address: string;
  /** Best first. */
  languages: string[];
}

type Given<Key, Pattern extends string, Subject> = Key extends `${string}${Pattern}${string}`
  ? Subject
  : unknown;

/** What the path names, once it is known to be the caller's. */
type Subjects<Key> = Given<Key, '/attempts/:', { attempt: Attempt }> &
  Given<Key, ' /classes/:class', { membership: Membership }> &
  Given<Key, '/instructor/classes', { instructor: Instructor }> &
  Given<Key, '/instructor/classes/:class', { room: Classroom }>;

type Call<Key, R> = Caller & Subjects<Key> & { params: PathParams<Key> & QueryParams<R> };
type Answer<R> = ReplyType<R> extends Raw ? Response : ReplyType<R> | Response;

/** A route of that group without its handler does not compile. */
export type Handlers<Group> = {
  [Key in keyof Group]: Key extends `SOCKET ${string}`
    ? (call: Call<Key, Group[Key]>) => Serve
    : (
        call: Call<Key, Group[Key]> & { body: z.output<BodySchema<Group[Key]>>; context: Context<Env> },
      ) => Answer<Group[Key]> | Promise<Answer<Group[Key]>>;
};

export interface Found {
  key: RouteKey;
  route: Route;
  /** As it is logged. */
  pattern: string;
  params: Record<string, string>;
}

const router = new TrieRouter<Omit<Found, 'params'>>();
for (const [key, route] of Object.entries(routes)) {
  const [method = '', path] = key.split(' ');
  router.add(method, API_PATH + path, { key: key as RouteKey, route, pattern: API_PATH + path });
}

/** A HEAD runs the handler of its GET. A path has one spelling, so nothing in it is decoded. */
export function findRoute(method = '', url = ''): Found | undefined {
  const [path = '', ...query] = url.split('?');
  const [[match]] = router.match(method === 'HEAD' ? 'GET' : method, path);
  if (!match) return undefined;
  const [found, params] = match;
  return {
    ...found,
    params: { ...Object.fromEntries(new URLSearchParams(query.join('?'))), ...(params as Found['params']) },
  };
}

export function callerOf(request: IncomingMessage): Caller {
  return {
    request,
    // Every request that gets past the Origin check has been given a cookie.
    get learner() {
      return learnerIn(request) as string;
    },
    address: clientAddress(request),
    languages: languagesIn(request),
  };
}

/** Throws a refusal. */
export async function admit(
  site: Site,
  { key, route, params }: Found,
  caller: Caller,
): Promise<Caller & { attempt?: Attempt }> {
  const { attempts, classrooms, accounts } = site;
  const { id = '', class: classId = '', attempt = '' } = params;
  const give = (subject: object): Caller => Object.assign(caller, subject);
  if (key.includes(' /attempts/:id')) give({ attempt: await attempts.owned(caller.learner, id) });
  if (key.includes(' /classes/:class'))
    give({ membership: await classrooms.joinedBy(caller.learner, classId) });
  if (key.includes(' /instructor') && !route.open) {
    const instructor = await accounts.signedIn(caller.request.headers.cookie);
    const room = key.includes(':class') ? await classrooms.taughtBy(instructor.id, classId) : undefined;
    give({
      instructor,
      room,
      attempt: key.includes(':attempt') ? await attempts.inClass(classId, attempt) : undefined,
    });
  }
  return give({ params });
}

export function noLesson(slug: string): never {
  throw new Problem(msg('request.noLesson', { slug }), 'not-found');
}
