/** What an instructor's pages ask. */
import { z } from 'zod';
import type { Board, ClassSummary, Dashboard, LearnerDebrief, WatchView } from '../classes/board';
import type { ClassReport } from '../classes/report';
import { classSettings, messageText } from '../classes/settings';
import type { StepChanges } from '../workbench/debrief';
import type { FileContent, FileTree } from '../workbench/files';
import { nothing, text } from './fields';
import { gives, type Raw, type Route } from './route';

const summary = gives<ClassSummary>('`ClassSummary`');
const board = gives<Board>('`Board`');
/** A body can name every lesson, or every member of the largest class. */
const maxKib = 64;

export const accountRoutes = {
  'POST /instructor/sign-in': {
    does: 'Sets the session’s cookie.',
    open: true,
    body: { email: z.string(), password: z.string() },
    reply: nothing,
  },
  'POST /instructor/sign-out': { does: 'Ends the session.', open: true, reply: nothing },
  // The secret travels in a body, since addresses are logged. It cannot be guessed, so tries are not counted.
  'POST /instructor/invitation': {
    does: 'Says whose an invitation is.',
    open: true,
    body: { secret: text },
    reply: gives<{ email: string }>('`{ email }`'),
  },
  'POST /instructor/invitation/accept': {
    does: 'Sets the password, and signs in.',
    open: true,
    body: { secret: text, password: z.string() },
    reply: nothing,
  },
} as const satisfies Record<string, Route>;

export const teachingRoutes = {
  'GET /instructor/classes': {
    does: 'Lists the caller’s classes, and the lessons.',
    reply: gives<Dashboard>('`Dashboard`'),
  },
  'POST /instructor/classes': {
    does: 'Makes a class. Sent again with the same `id`, a UUID, it gives the same class.',
    body: { ...classSettings.shape, id: z.uuid().optional() },
    maxKib,
    reply: summary,
  },
  'GET /instructor/classes/:class': { does: 'Reads the board.', reply: board },
  'SOCKET /instructor/classes/:class/board': { does: 'Follows the board.', reply: board },
  'POST /instructor/classes/:class': {
    does: 'Replaces the settings. With `base`, the settings as they were read, only those that differ from it change.',
    body: { ...classSettings.shape, base: classSettings.optional() },
    maxKib,
    reply: summary,
  },
  'DELETE /instructor/classes/:class': { does: 'Deletes the class, with its members’ work.', reply: nothing },
  'POST /instructor/classes/:class/warm-up': {
    does: 'Starts sandboxes ahead. `0` stops.',
    body: { count: z.int().min(0) },
    reply: nothing,
  },
  'DELETE /instructor/classes/:class/members/:member': {
    does: 'Removes a member, with their work.',
    reply: nothing,
  },
  'GET /instructor/classes/:class/report': {
    does: 'Gives the results.',
    reply: gives<ClassReport>('`ClassReport`'),
  },
  'GET /instructor/classes/:class/gradebook.csv': { does: 'Gives them by member.', reply: gives<Raw>('CSV') },
  'GET /instructor/classes/:class/attempts/:attempt/debrief': {
    does: 'Tells how an attempt went.',
    reply: gives<LearnerDebrief>('`LearnerDebrief`'),
  },
  'GET /instructor/classes/:class/attempts/:attempt/debrief/changes': {
    does: 'Gives its changes, once it is finished.',
    reply: gives<StepChanges>('`StepChanges`'),
  },
} as const satisfies Record<string, Route>;

export const helpRoutes = {
  'POST /instructor/classes/:class/messages': {
    does: 'Writes to those members’ ids, or to all.',
    body: { text: messageText, to: z.array(text).min(1).optional() },
    maxKib,
    reply: nothing,
  },
  'POST /instructor/classes/:class/extend': {
    does: 'Adds time to one member’s sandbox, or to all.',
    body: { member: text.optional() },
    reply: gives<{ extended: number }>('`{ extended }`'),
  },
  'POST /instructor/classes/:class/members/:member/lower-hand': { does: 'Lowers a hand.', reply: nothing },
  'POST /instructor/classes/:class/attempts/:attempt/offer-rewind': {
    does: 'Offers a rewind.',
    body: { step: text },
    reply: nothing,
  },
  'SOCKET /instructor/classes/:class/attempts/:attempt/watch': {
    does: 'Watches a terminal.',
    reply: gives<WatchView>('`WatchView`'),
  },
  'GET /instructor/classes/:class/attempts/:attempt/tree': {
    does: 'Lists the files. 409 unless it is being watched.',
    reply: gives<FileTree>('`FileTree`'),
  },
  'GET /instructor/classes/:class/attempts/:attempt/file': {
    does: 'Reads a file, likewise.',
    query: ['path'],
    reply: gives<FileContent>('`FileContent`'),
  },
} as const satisfies Record<string, Route>;
