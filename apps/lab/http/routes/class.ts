/** A learner's side of a class. */
import type { Context } from 'hono';
import { z } from 'zod';
import { plainCode } from '../../../core/classes/code';
import { msg } from '../../../core/messages/message';
import { Problem } from '../../../core/problem';
import { Rate } from '../../admission/rate';
import { invitationTo, lessonsOpenTo, membershipsOf, membershipView } from '../../classes/class-views';
import type { Classroom, Membership } from '../../classes/classroom';
import { join, removeMembers } from '../../classes/members';
import { clientAddress } from '../address';
import { bodyOf, limitBody, MAX_BODY_KIB } from '../body';
import { pictureReply } from '../pictures';
import { type Api, type Env, languages, learner, noLesson } from '../routing';
import type { Site } from '../site';

/** Only wrong ones count, since a whole class may join from one address. */
const WRONG_CODES_PER_MINUTE = 60;

function joinRoutes(api: Api, { attempts }: Site): void {
  const wrongCodes = new Rate(WRONG_CODES_PER_MINUTE, 'networkCodes', attempts.around.replica?.counts);
  const withCode = async (context: Context<Env>, code: string): Promise<Classroom> => {
    const address = clientAddress(context.env.incoming);
    await wrongCodes.assertLeft(address);
    const room = await attempts.classrooms.withCode(plainCode(code));
    // Again, or guesses sent all at once would all be answered.
    await (room ? wrongCodes.assertLeft(address) : wrongCodes.take(address));
    if (!room) throw new Problem(msg('class.wrongCode'), 'not-found');
    return room;
  };

  api.post('/join/preview', limitBody(MAX_BODY_KIB), async (context) => {
    const { code } = await bodyOf(context, { code: z.string() });
    return context.json(invitationTo(await withCode(context, code), learner(context)));
  });
  api.post('/join', limitBody(MAX_BODY_KIB), async (context) => {
    const { code, name } = await bodyOf(context, { code: z.string(), name: z.string() });
    const room = await withCode(context, code);
    await join(attempts, room, learner(context), name);
    return context.json(invitationTo(room, learner(context)));
  });
}

export function classRoutes(api: Api, site: Site): void {
  const { attempts } = site;
  const { around } = attempts;
  const joined = (context: Context<Env>): Promise<Membership> =>
    attempts.classrooms.joinedBy(learner(context), context.req.param('class') ?? '');

  joinRoutes(api, site);
  api.get('/classes', async (context) =>
    context.json(await membershipsOf(around.store.classes, learner(context))),
  );
  api.get('/classes/:class', async (context) =>
    context.json(await membershipView(await joined(context), around, languages(context))),
  );
  api.delete('/classes/:class', limitBody(MAX_BODY_KIB), async (context) => {
    const { room } = await joined(context);
    await removeMembers(attempts, room, room.membersOf(learner(context)));
    return context.json({});
  });
  api.get('/classes/:class/lessons/:slug/pictures/:picture', async (context) => {
    const { slug, picture } = context.req.param();
    const bundle = lessonsOpenTo(await joined(context), around.catalog).find(
      (lesson) => lesson.slug === slug,
    );
    return pictureReply(context, bundle ?? noLesson(slug), picture);
  });
}
