/** What pages ask of the lab as they are drawn on the server. */
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { omit } from 'es-toolkit';
import { translate } from '../../core/messages/catalogs';
import { Problem } from '../../core/problem';
import type { Services, Visitor } from '../../core/services';
import type { Article, AttemptView } from '../../core/views';
import type { Attempt } from '../attempts/attempt';
import { attemptView } from '../attempts/view';
import { lessonsOpenTo, membershipsOf, membershipView } from '../classes/class-views';
import type { Membership } from '../classes/classroom';
import { packageRoot } from '../host/installation';
import { lessonFor, summaryFor } from '../lessons/catalog-views';
import type { Site } from './site';

const FOLDER = join(packageRoot, 'articles');

/** An article is Markdown that opens with `# Title` and a paragraph that sums it up. */
function loadArticles(): Article[] {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith('.md'));
  return files.sort().map((file) => {
    const [heading = '', summary = '', ...rest] = readFileSync(join(FOLDER, file), 'utf8').split('\n\n');
    return {
      name: basename(file, '.md'),
      title: heading.replace('# ', ''),
      summary,
      body: rest.join('\n\n'),
    };
  });
}

function ifNotFound(error: unknown): undefined {
  if (!(error instanceof Problem && error.code === 'not-found')) throw error;
}

export function viewOf(site: Site, attempt: Attempt, languages: string[]): AttemptView {
  const { catalog, idleMinutes, classrooms } = site;
  const enrolment = classrooms.enrolmentOf(attempt)?.view(languages);
  return attemptView(attempt, { catalog, idleMinutes, languages, enrolment, preparing: site.preparing() });
}

export function servicesOf(site: Site): (visitor: Visitor) => Services {
  const { attempts, browsers, catalog, classrooms, store, idleMinutes } = site;
  const articles = loadArticles();
  const joined = async (cookie: string | undefined, id: string): Promise<Membership | undefined> =>
    classrooms.joinedBy(await browsers.learnerOf(cookie), id).catch(ifNotFound);
  return ({ cookie, languages }) => ({
    lessons: () => catalog.listed().map((bundle) => summaryFor(bundle, languages)),
    lesson(slug) {
      const bundle = catalog.getListed(slug);
      return bundle && lessonFor(bundle, { catalog, idleMinutes, languages, path: `/lessons/${slug}` });
    },
    async progress() {
      const learner = await browsers.learnerOf(cookie);
      return learner ? store.attempts.progress(learner) : {};
    },
    async attempt(id) {
      const attempt = await attempts.owned(await browsers.learnerOf(cookie), id).catch(ifNotFound);
      return attempt && viewOf(site, attempt, languages);
    },
    async memberships() {
      const learner = await browsers.learnerOf(cookie);
      return learner ? membershipsOf(store.classes, learner) : [];
    },
    async membership(id) {
      const membership = await joined(cookie, id);
      return membership && membershipView(membership, site, languages);
    },
    async classLesson(id, slug) {
      const membership = await joined(cookie, id);
      const bundle = membership && lessonsOpenTo(membership, catalog).find((lesson) => lesson.slug === slug);
      const path = `/classes/${id}/lessons/${slug}`;
      if (!membership || !bundle) return undefined;
      const recap =
        membership.member.standings.get(slug)?.stepId === null || membership.room.record.solutions;
      return lessonFor(bundle, { catalog, idleMinutes, languages, path, recap });
    },
    articles: () => articles.map((article) => omit(article, ['body'])),
    article: (name) => articles.find((article) => article.name === name),
    preview: (slug) => catalog.preview(slug),
    preparing: () => translate(site.preparing(), []),
  });
}
