import { Hono } from 'hono';
import { matchedRoutes } from 'hono/route';
import { z } from 'zod';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { limitRequests } from '../admission/request-rates';
import { nameRoute, noteFailure } from './access-log';
import { actions } from './actions';
import { clientAddress } from './address';
import { bodyOf, limitBody, MAX_BODY_KIB } from './body';
import { errorReply } from './errors';
import { assertOwnOrigin } from './origin';
import { pictureReply } from './pictures';
import { type Api, type Env, languages, learner, noLesson, owned, showAttempt } from './routing';
import { classRoutes } from './routes/class';
import { comparisonRoutes } from './routes/comparison';
import { debriefRoutes } from './routes/debrief';
import { fileRoutes } from './routes/file';
import { graphRoutes } from './routes/graph';
import { healthRoutes } from './routes/health';
import { instructorRoutes } from './routes/instructor';
import { learnerRoutes } from './routes/learner';
import { searchRoutes } from './routes/search';
import { solutionRoutes } from './routes/solution';
import { servicesOf, type Site } from './site';

/** A whole lesson file is no larger, so any of its code blocks fits. */
const MAX_FILE_BODY_KIB = 1024;

function lessonRoutes(api: Api, site: Site): void {
  const services = servicesOf(site);
  api.get('/lessons', (context) => context.json(services.lessons(languages(context))));
  api.get('/lessons/:slug', (context) => {
    const { slug } = context.req.param();
    return context.json(services.lesson(slug, languages(context)) ?? noLesson(slug));
  });
  api.get('/lessons/:slug/pictures/:picture', (context) => {
    const { slug, picture } = context.req.param();
    return pictureReply(context, site.attempts.around.catalog.getListed(slug) ?? noLesson(slug), picture);
  });
  api.get('/progress', async (context) =>
    context.json(await site.attempts.around.store.progress(learner(context))),
  );
}

function attemptRoutes(api: Api, site: Site): void {
  const { attempts } = site;
  api.post('/attempts', limitBody(MAX_BODY_KIB), async (context) => {
    const {
      lesson,
      fresh,
      class: classId,
    } = await bodyOf(context, {
      lesson: z.string(),
      fresh: z.boolean().default(false),
      class: z.string().optional(),
    });
    const { catalog } = attempts.around;
    const membership =
      classId === undefined ? undefined : await attempts.classrooms.joinedBy(learner(context), classId);
    const offered = membership?.room.record.lessons.includes(lesson)
      ? catalog.get(lesson)
      : catalog.getListed(lesson);
    const bundle = offered ?? noLesson(lesson);
    const address = clientAddress(context.env.incoming);
    return showAttempt(context, await attempts.begin(learner(context), bundle, fresh, address, membership));
  });
  api.get('/attempts/:id', async (context) => showAttempt(context, await owned(site, context)));
  api.get('/attempts/:id/pictures/:picture', async (context) =>
    pictureReply(context, (await owned(site, context)).attempt.bundle, context.req.param('picture')),
  );
  for (const [name, act] of Object.entries(actions)) {
    const limit = limitBody(name === 'file' ? MAX_FILE_BODY_KIB : MAX_BODY_KIB);
    api.post(`/attempts/:id/${name}`, limit, async (context) => {
      const live = await owned(site, context);
      // A request that fails is no activity. A check counts from its start too, since it may last.
      if (name === 'check') live.attempt.touch();
      await act(live, context, attempts);
      live.attempt.touch();
      live.attempt.changed();
      return showAttempt(context, live);
    });
  }
}

export function createApi(site: Site): Hono<Env> {
  const app = new Hono<Env>();
  app.use((context, next) => {
    nameRoute(context.env.incoming, matchedRoutes(context).find(({ method }) => method !== 'ALL')?.path);
    return next();
  });
  app.onError((thrown, context) => {
    const error = site.attempts.explain(thrown, context.req.path);
    const { status, body, headers } = errorReply(
      error,
      noteFailure(context.env.incoming, error),
      languages(context),
    );
    return Response.json(body, { status, headers });
  });
  app.notFound((context) => {
    throw new Problem(
      msg('request.unknownRoute', { method: context.req.method, path: context.req.path }),
      'not-found',
    );
  });
  healthRoutes(app, site);

  const api = app.basePath('/api/v1');
  api.use(async (context, next) => {
    assertOwnOrigin(context.env.incoming, site.publicUrl);
    context.header('cache-control', 'no-store');
    await next();
  });
  api.use(limitRequests(site.attempts.around.replica?.counts));
  // Before any route of an attempt, so that none can forget it, and no stranger's body is read.
  api.use('/attempts/:id/*', async (context, next) => {
    await owned(site, context);
    await next();
  });
  lessonRoutes(api, site);
  attemptRoutes(api, site);
  classRoutes(api, site);
  comparisonRoutes(api, site);
  debriefRoutes(api, site);
  fileRoutes(api, site);
  graphRoutes(api, site);
  instructorRoutes(api, site);
  learnerRoutes(api, site);
  searchRoutes(api, site);
  solutionRoutes(api, site);
  return app;
}
