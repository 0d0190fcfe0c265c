import { EventEmitter } from 'node:events';
import type { memberRoutes } from '../../../core/api/learner-routes';
import { refuse } from '../../../core/attempt/transitions';
import { plainCode } from '../../../core/classes/code';
import { msg } from '../../../core/messages/message';
import { Problem } from '../../../core/problem';
import { memberAddress } from '../../admission/limits';
import { Rate } from '../../admission/rate';
import type { SocketCount } from '../../admission/sockets';
import type { Attempt } from '../../attempts/attempt';
import {
  invitationTo,
  lessonsOpenTo,
  memberEvents,
  membershipsOf,
  membershipView,
} from '../../classes/class-views';
import type { Classroom, Member } from '../../classes/classroom';
import type { Enrolment } from '../../classes/enrolment';
import { dismissMessage, join, removeMember, setHand } from '../../classes/members';
import { pictureReply } from '../pictures';
import { type Handlers, noLesson } from '../routing';
import type { Site } from '../site';
import { serveViews } from '../view-socket';
import { acted } from './acting';

/** Only wrong ones count, since a whole class may join from one address. */
const WRONG_CODES_PER_MINUTE = 60;

export function memberHandlers(site: Site, sockets: SocketCount): Handlers<typeof memberRoutes> {
  const { attempts, catalog, classrooms, replica, store } = site;
  const wrongCodes = new Rate(WRONG_CODES_PER_MINUTE, 'networkCodes', replica?.counts);
  const withCode = async (address: string, code: string): Promise<Classroom> => {
    await wrongCodes.assertLeft(address);
    const room = await classrooms.withCode(plainCode(code));
    // Again, or guesses sent all at once would all be answered.
    await (room ? wrongCodes.assertLeft(address) : wrongCodes.take(address));
    if (!room) throw new Problem(msg('class.wrongCode'), 'not-found');
    return room;
  };
  const enrolment = (attempt: Attempt): Enrolment =>
    classrooms.enrolmentOf(attempt) ?? refuse(msg('class.outside'));

  return {
    'POST /join/preview': async ({ address, body, learner }) =>
      invitationTo(await withCode(address, body.code), learner),
    async 'POST /join'({ address, body, learner }) {
      const room = await withCode(address, body.code);
      await join(room, learner, body.name);
      return invitationTo(room, learner);
    },
    'GET /classes': ({ learner }) => membershipsOf(store.classes, learner),
    'GET /classes/:class': ({ membership, languages }) => membershipView(membership, site, languages),
    'DELETE /classes/:class': ({ membership: { room, member } }) =>
      removeMember(attempts, room, member).then(() => ({})),
    'SOCKET /classes/:class/events'({ membership: { room, member }, request }) {
      sockets.add(member, memberAddress(room.record.id, member.learner), request.socket);
      const source = new EventEmitter();
      const redraw = (whose?: Member): boolean =>
        (!whose || whose.learner === member.learner) && source.emit('change');
      const serve = serveViews(request, { source, view: () => memberEvents(room, member) });
      return (socket, stopping) => {
        room.on('notice', redraw);
        socket.on('close', () => room.off('notice', redraw));
        serve(socket, stopping);
      };
    },
    'GET /classes/:class/lessons/:slug/pictures/:picture'({ membership, params, context }) {
      const { slug, picture } = params;
      const bundle = lessonsOpenTo(membership, catalog).find((lesson) => lesson.slug === slug);
      return pictureReply(context, bundle ?? noLesson(slug), picture);
    },
    'POST /classes/:class/hand': ({ membership, body }) => setHand(membership, body.raised).then(() => ({})),
    'POST /classes/:class/dismiss-message': ({ membership, body }) =>
      dismissMessage(membership, body.message).then(() => ({})),
    'POST /attempts/:id/hand': (call) =>
      acted(site, call, setHand(enrolment(call.attempt), call.body.raised)),
    'POST /attempts/:id/dismiss-message': (call) =>
      acted(site, call, dismissMessage(enrolment(call.attempt), call.body.message)),
    'POST /attempts/:id/decline-rewind': (call) => acted(site, call, enrolment(call.attempt).declineRewind()),
  };
}
