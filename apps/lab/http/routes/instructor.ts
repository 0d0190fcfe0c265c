/** Signing in, and the guard in front of every other route of an instructor's. */
import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { emailIn } from '../../instructors/accounts';
import { SignInTries } from '../../instructors/sign-in-tries';
import { clientAddress } from '../address';
import { bodyOf, limitBody, MAX_BODY_KIB } from '../body';
import type { Api, Env, InstructorEnv } from '../routing';
import type { Site } from '../site';
import { helpRoutes } from './help';
import { teachingRoutes } from './teaching';

/** A message can name every member of the largest class. */
const MAX_TEACHING_BODY_KIB = 64;

function setting(context: Context<Env>, cookies: string[]): Response {
  for (const cookie of cookies) context.header('set-cookie', cookie, { append: true });
  return context.json({});
}

function accountRoutes(api: Api, { accounts, attempts }: Site): void {
  const tries = new SignInTries(attempts.around.replica?.counts);
  const limit = limitBody(MAX_BODY_KIB);
  api.post('/instructor/sign-in', limit, async (context) => {
    const typed = await bodyOf(context, { email: z.string(), password: z.string() });
    const email = emailIn(typed.email);
    const browser = await accounts.browsers.idIn(context.req.header('cookie'), email);
    await tries.take({ email, browser, address: clientAddress(context.env.incoming) });
    return setting(context, await accounts.signIn(email, typed.password, browser !== undefined));
  });
  api.post('/instructor/sign-out', limit, async (context) =>
    setting(context, await accounts.signOut(context.req.header('cookie'))),
  );
  // The secret travels in a body, since addresses are logged. It cannot be guessed, so tries are not counted.
  api.post('/instructor/invitation', limit, async (context) => {
    const { secret } = await bodyOf(context, { secret: z.string() });
    return context.json({ email: await accounts.invited(secret) });
  });
  api.post('/instructor/invitation/accept', limit, async (context) => {
    const { secret, password } = await bodyOf(context, { secret: z.string(), password: z.string() });
    return setting(context, await accounts.accept(secret, password));
  });
}

export function instructorRoutes(api: Api, site: Site): void {
  accountRoutes(api, site);
  const guarded = new Hono<InstructorEnv>();
  guarded.use(limitBody(MAX_TEACHING_BODY_KIB), async (context, next) => {
    context.set('instructor', await site.accounts.signedIn(context.req.header('cookie')));
    await next();
  });
  // Before any route of a class, so that none can forget it.
  guarded.use('/classes/:class/*', async (context, next) => {
    const { id } = context.var.instructor;
    context.set('room', await site.attempts.classrooms.taughtBy(id, context.req.param('class')));
    await next();
  });
  teachingRoutes(guarded, site);
  helpRoutes(guarded, site);
  api.route('/instructor', guarded);
}
