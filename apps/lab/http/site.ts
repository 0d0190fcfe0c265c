import type { Bundle } from '../../core/lesson/bundle';
import { lessonSummary, lessonView } from '../../core/lesson/views';
import { Problem } from '../../core/problem';
import type { Services } from '../../core/services';
import type { Attempts } from '../attempts/attempts';
import { attemptView } from '../attempts/view';
import { learnerOf } from './learner';

/** What the routes, the sockets and the pages all work on. */
export interface Site {
  /** By slug. */
  catalog: Map<string, Bundle>;
  attempts: Attempts;
  publicUrl?: URL;
}

export function servicesOf({ catalog, attempts }: Site): Services {
  const { store, idleMinutes, preparing } = attempts.around;
  return {
    lessons: () => [...catalog.values()].map(lessonSummary),
    lesson(slug) {
      const bundle = catalog.get(slug);
      return bundle && lessonView(bundle, idleMinutes);
    },
    async progress(cookie) {
      const learner = learnerOf(cookie);
      return learner ? store.progress(learner) : {};
    },
    async attempt(cookie, id) {
      try {
        return attemptView((await attempts.owned(learnerOf(cookie), id)).attempt);
      } catch (error) {
        if (error instanceof Problem && error.code === 'not-found') return undefined;
        throw error;
      }
    },
    preparing,
  };
}
