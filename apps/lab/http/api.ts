import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { accepts } from 'hono/accepts';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import type { Bundle } from '../../core/lesson/bundle';
import { lessonSummary, lessonView } from '../../core/lesson/views';
import { Problem } from '../../core/problem';
import type { Live } from '../attempts/attempts';
import { openHint } from '../attempts/hints';
import { rewind, start, stop } from '../attempts/lifecycle';
import { attemptView } from '../attempts/view';
import { errorReply } from './errors';
import { learnerIn } from './learner';
import { assertOwnOrigin } from './origin';
import type { Site } from './site';

type Env = { Bindings: HttpBindings };

const MAX_BODY_BYTES = 16 * 1024;
const replyText = z
  .string()
  .trim()
  .min(1)
  .max(500)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'Give one line of text');

async function bodyOf<Shape extends z.ZodRawShape>(
  context: Context<Env>,
  shape: Shape,
): Promise<z.infer<z.ZodObject<Shape>>> {
  const json: unknown = await context.req.json().catch(() => {
    throw new Problem('The body is not JSON.', 'bad-request');
  });
  const parsed = z.object(shape).safeParse(json);
  if (!parsed.success) throw new Problem(z.prettifyError(parsed.error), 'bad-request');
  return parsed.data;
}

function assertRunning({ attempt }: Live): void {
  if (!attempt.site) throw new Problem('The sandbox is not running. Resume it first.', 'conflict');
}

const actions: Record<string, (live: Live, context: Context<Env>) => Promise<void> | void> = {
  check(live) {
    assertRunning(live);
    return live.rounds.trigger({ asked: true });
  },
  hint: ({ attempt }) => openHint(attempt),
  async reply({ attempt, rounds }, context) {
    const { question: id, reply } = await bodyOf(context, { question: z.string(), reply: replyText });
    const { step } = attempt;
    const question = step?.checks.find((check) => check.id === id)?.question;
    if (!step || !question) throw new Problem(`The current step has no question "${id}".`, 'conflict');
    if (question.choices?.every((choice) => choice.id !== reply))
      throw new Problem(`"${reply}" is not one of the choices.`, 'bad-request');
    await attempt.updateStep(step.id, { replies: { ...attempt.stepRecord(step.id).replies, [id]: reply } });
    rounds.replied();
  },
  rewind: async ({ attempt }, context) => rewind(attempt, (await bodyOf(context, { step: z.string() })).step),
  extend: assertRunning,
  end: ({ attempt }) => stop(attempt, 'ended'),
  resume: ({ attempt }) => start(attempt),
};

export function createApi({ catalog, attempts, publicUrl }: Site): Hono<Env> {
  const { store, idleMinutes, preparing, lab, log } = attempts.around;
  // Every request that gets past the Origin check has been given a cookie.
  const learner = (context: Context<Env>): string => learnerIn(context.env.incoming) as string;
  const lesson = (slug: string): Bundle => {
    const bundle = catalog.get(slug);
    if (!bundle) throw new Problem(`There is no lesson "${slug}".`, 'not-found');
    return bundle;
  };

  const app = new Hono<Env>();
  app.onError((error) => {
    const { status, body } = errorReply(error, log);
    return Response.json(body, { status });
  });
  app.notFound((context) => {
    throw new Problem(`There is no route ${context.req.method} ${context.req.path}.`, 'not-found');
  });
  app.get('/healthz', (context) => context.text('ok\n'));
  app.get('/readyz', async (context) => {
    const waitingFor = preparing();
    const status = waitingFor ? 503 : 200;
    const supports = ['text/plain', 'application/json'];
    if (accepts(context, { header: 'Accept', supports, default: 'text/plain' }) === 'text/plain')
      return context.text(`${waitingFor ?? 'ok'}\n`, status);
    return context.json(
      { ready: !waitingFor, pool: waitingFor ? undefined : (await lab).pool.status },
      status,
    );
  });

  const api = app.basePath('/api/v1');
  api.use(async (context, next) => {
    assertOwnOrigin(context.env.incoming, publicUrl);
    context.header('cache-control', 'no-store');
    await next();
  });
  api.use(
    bodyLimit({
      maxSize: MAX_BODY_BYTES,
      onError() {
        throw new Problem('The body is over the limit of 16 KiB.', 'too-large');
      },
    }),
  );
  api.get('/lessons', (context) => context.json([...catalog.values()].map(lessonSummary)));
  api.get('/lessons/:slug', (context) =>
    context.json(lessonView(lesson(context.req.param('slug')), idleMinutes)),
  );
  api.get('/progress', async (context) => context.json(await store.progress(learner(context))));
  api.post('/attempts', async (context) => {
    const body = await bodyOf(context, { lesson: z.string(), fresh: z.boolean().default(false) });
    return context.json(
      attemptView((await attempts.begin(learner(context), lesson(body.lesson), body.fresh)).attempt),
    );
  });
  api.get('/attempts/:id', async (context) =>
    context.json(attemptView((await attempts.owned(learner(context), context.req.param('id'))).attempt)),
  );
  for (const [name, act] of Object.entries(actions)) {
    api.post(`/attempts/:id/${name}`, async (context) => {
      const live = await attempts.owned(learner(context), context.req.param('id'));
      live.attempt.touch();
      await act(live, context);
      live.attempt.changed();
      return context.json(attemptView(live.attempt));
    });
  }
  return app;
}
