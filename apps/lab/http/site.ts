import { omit } from 'es-toolkit';
import { translate } from '../../core/messages/catalogs';
import { Problem } from '../../core/problem';
import type { Services } from '../../core/services';
import type { Attempts } from '../attempts/attempts';
import { attemptView } from '../attempts/view';
import { lessonsOpenTo, membershipsOf, membershipView } from '../classes/class-views';
import type { Membership } from '../classes/classroom';
import type { Accounts } from '../instructors/accounts';
import { lessonFor, summaryFor } from '../lessons/catalog-views';
import type { Trouble } from '../operations/health';
import type { Steward } from '../replicas/steward';
import { loadArticles } from './articles';

/** What the routes, the sockets and the pages all work on. */
export interface Site {
  attempts: Attempts;
  accounts: Accounts;
  /** Among replicas. */
  steward?: Steward;
  publicUrl?: URL;
  /** The proxies whose forwarded headers are believed. */
  trustProxy?: string[];
  /** Why a server that has been set up cannot take learners just now. */
  trouble?: () => Trouble | undefined;
}

function ifNotFound(error: unknown): undefined {
  if (!(error instanceof Problem && error.code === 'not-found')) throw error;
}

export function servicesOf({ attempts }: Site): Services {
  const { catalog, store, idleMinutes, preparing } = attempts.around;
  const articles = loadArticles();
  const learnerOf = (cookie: string | undefined): Promise<string | undefined> =>
    attempts.browsers.learnerOf(cookie);
  const joined = async (cookie: string | undefined, id: string): Promise<Membership | undefined> =>
    attempts.classrooms.joinedBy(await learnerOf(cookie), id).catch(ifNotFound);
  return {
    lessons: (languages = []) => catalog.listed().map((bundle) => summaryFor(bundle, languages)),
    lesson(slug, languages = []) {
      const bundle = catalog.getListed(slug);
      return bundle && lessonFor(bundle, { catalog, idleMinutes, languages, path: `/lessons/${slug}` });
    },
    async progress(cookie) {
      const learner = await learnerOf(cookie);
      return learner ? store.progress(learner) : {};
    },
    async attempt(cookie, id, languages) {
      const live = await attempts.owned(await learnerOf(cookie), id).catch(ifNotFound);
      return live && attemptView(live.attempt, languages);
    },
    async memberships(cookie) {
      const learner = await learnerOf(cookie);
      return learner ? membershipsOf(store.classes, learner) : [];
    },
    async membership(cookie, id, languages = []) {
      const membership = await joined(cookie, id);
      return membership && membershipView(membership, attempts.around, languages);
    },
    async classLesson(cookie, id, slug, languages = []) {
      const membership = await joined(cookie, id);
      const bundle = membership && lessonsOpenTo(membership, catalog).find((lesson) => lesson.slug === slug);
      const path = `/classes/${id}/lessons/${slug}`;
      if (!membership || !bundle) return undefined;
      const finished = membership.member.standings.get(slug)?.standing.stepId === null;
      const recap = finished || membership.room.record.solutions;
      return lessonFor(bundle, { catalog, idleMinutes, languages, path, recap });
    },
    articles: () => articles.map((article) => omit(article, ['body'])),
    article: (name) => articles.find((article) => article.name === name),
    preview: (slug) => catalog.preview(slug),
    preparing: () => translate(preparing(), []),
  };
}
