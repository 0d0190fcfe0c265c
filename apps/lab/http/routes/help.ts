/** What an instructor does for members while a class runs. */
import type { Context, Hono } from 'hono';
import { z } from 'zod';
import { messageText } from '../../../core/classes/settings';
import { msg } from '../../../core/messages/message';
import { Problem } from '../../../core/problem';
import type { FileRequest } from '../../../core/workbench/files';
import { Turns } from '../../admission/turns';
import { setHand } from '../../classes/members';
import { extendTime, memberOf, offerRewind, sendMessage } from '../../classes/teaching';
import { askFiles } from '../../workbench/files';
import { stepIn } from '../actions';
import { bodyOf } from '../body';
import type { InstructorEnv } from '../routing';
import type { Site } from '../site';
import { fileReply, queriedPath } from './file';

export function helpRoutes(api: Hono<InstructorEnv>, { attempts }: Site): void {
  api.post('/classes/:class/messages', async (context) => {
    const { text, to } = await bodyOf(context, {
      text: messageText,
      to: z.array(z.string()).min(1).optional(),
    });
    await sendMessage(attempts, context.var.room, text, to);
    return context.json({});
  });
  api.post('/classes/:class/extend', async (context) => {
    const { room } = context.var;
    const { member } = await bodyOf(context, { member: z.string().optional() });
    return context.json({
      extended: extendTime(attempts, room, member === undefined ? undefined : memberOf(room, member)),
    });
  });
  api.post('/classes/:class/members/:member/lower-hand', async (context) => {
    const { room } = context.var;
    await setHand(attempts, { room, member: memberOf(room, context.req.param('member')) }, false);
    return context.json({});
  });
  api.post('/classes/:class/attempts/:attempt/offer-rewind', async (context) => {
    const { attempt } = await attempts.inClass(context.var.room, context.req.param('attempt'));
    offerRewind(attempt, await stepIn(context));
    return context.json({});
  });

  // Each read runs in the learner's sandbox, so one at a time.
  const reading = new Turns(1);
  const read = (context: Context<InstructorEnv>, request: () => FileRequest): Promise<Response> =>
    fileReply(context, async () => {
      const { attempt, enrolment } = await attempts.inClass(
        context.var.room,
        context.req.param('attempt') ?? '',
      );
      if (enrolment.watchers === 0) throw new Problem(msg('class.notWatching'), 'conflict');
      return reading.run(attempt.record.id, () => askFiles(attempt.runningSite.sandbox, request()));
    });
  api.get('/classes/:class/attempts/:attempt/tree', (context) => read(context, () => ({ job: 'tree' })));
  api.get('/classes/:class/attempts/:attempt/file', (context) =>
    read(context, () => ({ job: 'read', path: queriedPath(context) })),
  );
}
