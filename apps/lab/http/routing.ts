/** What every group of routes works with. */
import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Live } from '../attempts/attempts';
import { attemptView } from '../attempts/view';
import type { Classroom } from '../classes/classroom';
import type { Instructor } from '../instructors/accounts';
import { moving } from '../replicas/moving';
import { languagesIn } from './language';
import { learnerIn } from './learner';
import type { Site } from './site';

export type Env = { Bindings: HttpBindings };
export type Api = Hono<Env>;
/** `room` is set for the routes of a class. */
export type InstructorEnv = Env & { Variables: { instructor: Instructor; room: Classroom } };

// Every request that gets past the Origin check has been given a cookie.
export const learner = (context: Context<Env>): string => learnerIn(context.env.incoming) as string;
export const languages = (context: Context<Env>): string[] => languagesIn(context.env.incoming);

/** The attempt that the route's `:id` names, if it is the caller's. */
export function owned({ attempts }: Site, context: Context<Env>): Promise<Live> {
  return attempts.owned(learner(context), context.req.param('id') ?? '');
}

export function noLesson(slug: string): never {
  throw new Problem(msg('request.noLesson', { slug }), 'not-found');
}

export function showAttempt(context: Context<Env>, { attempt }: Live): Response {
  if (attempt.moved) throw moving();
  return context.json(attemptView(attempt, languages(context)));
}
