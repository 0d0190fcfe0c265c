import type { lessonRoutes } from '../../../core/api/learner-routes';
import { msg } from '../../../core/messages/message';
import { Problem } from '../../../core/problem';
import { LessonSearch } from '../../lessons/search';
import { servicesOf } from '../page-services';
import { pictureReply } from '../pictures';
import { type Handlers, noLesson } from '../routing';
import type { Site } from '../site';
import { serveViews } from '../view-socket';

export function lessonHandlers(site: Site): Handlers<typeof lessonRoutes> {
  const { catalog, store } = site;
  const services = servicesOf(site);
  let search: LessonSearch | undefined;
  catalog.on('change', () => (search = undefined));
  return {
    'GET /lessons': ({ languages }) => services({ languages }).lessons(),
    'GET /lessons/:slug': ({ params: { slug }, languages }) =>
      services({ languages }).lesson(slug) ?? noLesson(slug),
    'GET /lessons/:slug/pictures/:picture': ({ params: { slug, picture }, context }) =>
      pictureReply(context, catalog.getListed(slug) ?? noLesson(slug), picture),
    'POST /search'({ body, languages }) {
      search ??= new LessonSearch(catalog.listed());
      return { matches: search.find(body.text, languages) };
    },
    'GET /progress': ({ learner }) => store.attempts.progress(learner),
    'SOCKET /preview'({ request }) {
      if (!catalog.watching) throw new Problem(msg('request.noSocket'), 'not-found');
      return serveViews(request, { source: catalog, view: () => catalog.preview() ?? {} });
    },
  };
}
