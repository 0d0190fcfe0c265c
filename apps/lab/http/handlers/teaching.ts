import type { teachingRoutes } from '../../../core/api/instructor-routes';
import type { Board } from '../../../core/classes/board';
import type { ClassReport } from '../../../core/classes/report';
import { msg } from '../../../core/messages/message';
import { Problem } from '../../../core/problem';
import { KeyedLimit } from '../../shared/keyed-limit';
import { boardOf } from '../../classes/board';
import { classSummary } from '../../classes/class-views';
import type { Classroom } from '../../classes/classroom';
import { gradebookOf } from '../../classes/gradebook';
import { removeMember } from '../../classes/members';
import { reportOf } from '../../classes/report';
import { changeClass, createClass, deleteClass, memberWithId } from '../../classes/teaching';
import { WarmUps } from '../../classes/warm-ups';
import { hasDebrief } from '../../../core/attempt/state';
import { ownChanges } from '../../debrief/changes';
import { debriefOf } from '../../debrief/debrief';
import { summaryFor } from '../../lessons/catalog-views';
import type { InstructorSockets } from '../instructor-sockets';
import type { Handlers } from '../routing';
import type { Site } from '../site';

const BOARD_PACE_MS = 400;

export function teachingHandlers(site: Site, sockets: InstructorSockets): Handlers<typeof teachingRoutes> {
  const { attempts, capacity, catalog, journal, lab, publicUrl, store } = site;
  const warmUps = new WarmUps(catalog);
  const board = (room: Classroom): Board =>
    boardOf(room, { origin: publicUrl?.origin, capacity: capacity.status.capacity || undefined });
  const reporting = new KeyedLimit(1);
  const report = (room: Classroom): Promise<ClassReport> =>
    reporting.run(room.record.instructorId, () => journal.written().then(() => reportOf(room, store)));

  return {
    'GET /instructor/classes': async ({ instructor: { id, email } }) => ({
      email,
      classes: (await store.classes.taughtBy(id)).map(({ record, memberCount }) =>
        classSummary(record, memberCount),
      ),
      lessons: catalog
        .all()
        .map((bundle) => ({ ...summaryFor(bundle, ['en']), unlisted: bundle.lesson.unlisted })),
    }),
    'POST /instructor/classes': async ({ instructor, body }) =>
      classSummary(await createClass(store.classes, catalog, instructor.id, body), 0),
    'GET /instructor/classes/:class': ({ room }) => board(room),
    'SOCKET /instructor/classes/:class/board': ({ room, request }) =>
      sockets.serve(request, room, () => ({ source: room, view: () => board(room), paceMs: BOARD_PACE_MS })),
    async 'POST /instructor/classes/:class'({ room, body: { base, ...settings } }) {
      await changeClass(catalog, room, settings, base);
      return classSummary(room.record, room.members.size);
    },
    'DELETE /instructor/classes/:class': ({ room }) => deleteClass(attempts, room).then(() => ({})),
    async 'POST /instructor/classes/:class/warm-up'({ room, body }) {
      if (site.preparing()) throw new Problem(msg('server.building'));
      warmUps.begin(room, body.count, await lab);
      return {};
    },
    'DELETE /instructor/classes/:class/members/:member': ({ room, params }) =>
      removeMember(attempts, room, memberWithId(room, params.member)).then(() => ({})),
    'GET /instructor/classes/:class/report': ({ room }) => report(room),
    'GET /instructor/classes/:class/gradebook.csv': async ({ room, context }) =>
      context.body(gradebookOf(await report(room)), 200, {
        'content-type': 'text/csv; charset=utf-8',
        'content-disposition': `attachment; filename="gradebook-${room.record.code}.csv"`,
      }),
    async 'GET /instructor/classes/:class/attempts/:attempt/debrief'({ room, attempt }) {
      const { id, bundle, state, learner } = attempt;
      await journal.written();
      const debrief = debriefOf(bundle, state, await store.journal.history(id));
      const { title, language } = bundle.lesson;
      const name = room.memberOf(learner)?.name ?? '';
      return {
        ...debrief,
        name,
        title,
        language,
        finished: debrief.steps.every(({ outcome }) => outcome !== 'open'),
      };
    },
    'GET /instructor/classes/:class/attempts/:attempt/debrief/changes': async ({ attempt }) =>
      hasDebrief(attempt.state) ? ownChanges(await lab, store.snapshots, attempt) : {},
  };
}
