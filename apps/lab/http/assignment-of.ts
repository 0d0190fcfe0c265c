/** Which assignment a request is about. Any replica can serve one that is about none. */
import type { IncomingMessage } from 'node:http';
import { attempt as tryTo } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { DEFAULT_BODY_KIB } from '../../core/api/route';
import { plainCode } from '../../core/classes/code';
import { classKey, keyOf, learnerKey } from '../replicas/assignment-keys';
import type { Assignments } from '../replicas/assignments';
import type { Store } from '../store/store';
import { tooLarge } from './body';
import { learnerIn } from './learner';
import { findRoute } from './routing';

const ID = '([0-9a-f-]{36})(?:/|$)';
const OF_CLASS = new RegExp(`^(?:/api/v1)?(?:/instructor)?/classes/${ID}`);
const OF_ATTEMPT = new RegExp(`^(?:/api/v1)?/attempts/${ID}`);
export const OPEN_LINK = '/api/v1/learner/link/open';

const beginning = z.object({ class: z.uuid().optional() });
const joining = z.object({ code: z.string() });

/** The adapter of the API reads `rawBody` in place of the stream. */
export type Peeked = IncomingMessage & { rawBody?: Buffer };

/** Nothing, for a body that the route will refuse. */
async function peek<T>(request: Peeked, schema: z.ZodType<T>): Promise<T | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > DEFAULT_BODY_KIB * 1024) throw tooLarge(DEFAULT_BODY_KIB);
    chunks.push(chunk);
  }
  const body = (request.rawBody = Buffer.concat(chunks));
  return schema.safeParse(tryTo((): unknown => JSON.parse(new TextDecoder().decode(body)))[1]).data;
}

export const pathOf = ({ url = '' }: IncomingMessage): string => url.split('?')[0] ?? '';

export function assignmentFinder(
  store: Store,
  assignments: Assignments,
): (request: Peeked) => Promise<string | undefined> {
  // An attempt never changes its class, though it may change its learner.
  const classes = new LRUCache<string, { classId?: string }>({
    max: 50_000,
    ignoreFetchAbort: true,
    fetchMethod: (id) => store.assignments.belonging(id),
  });
  const ofClass = async (id: string | undefined): Promise<string | undefined> =>
    id && (assignments.holds(classKey(id)) || (await store.assignments.classExists(id)))
      ? classKey(id)
      : undefined;

  return async (request) => {
    const path = pathOf(request);
    const learner = learnerIn(request);
    const [, classId] = OF_CLASS.exec(path) ?? [];
    if (classId) return ofClass(classId);
    if (!learner) return undefined;
    const [, attemptId] = OF_ATTEMPT.exec(path) ?? [];
    const found = attemptId && (await classes.fetch(attemptId));
    if (found) return keyOf({ learner, classId: found.classId });
    switch (findRoute(request.method, path)?.route.owner) {
      case 'class or learner': {
        const body = await peek(request, beginning);
        return body && (body.class ? ofClass(body.class) : learnerKey(learner));
      }
      case 'class by code': {
        const body = await peek(request, joining);
        return body && ofClass(await store.classes.idByCode(plainCode(body.code)));
      }
      case 'learner':
        return learnerKey(learner);
      default:
        return undefined;
    }
  };
}
