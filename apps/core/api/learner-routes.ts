/** What a learner's pages ask. */
import { z } from 'zod';
import type { Invitation, MemberEvents, MembershipSummary, MembershipView } from '../classes/member-views';
import { type LessonMatch, MAX_SEARCH_CHARACTERS } from '../lesson/search';
import type { AttemptView, LessonView, PreviewView } from '../views';
import type { LessonSummary, Progress } from '../lesson/summary';
import type { ComparisonView } from '../workbench/comparison';
import type { Debrief, StepChanges } from '../workbench/debrief';
import type { DiagnosticsView } from '../workbench/diagnostics';
import { type FileContent, type FileTree, type Formatted, MAX_FILE_MESSAGE_BYTES } from '../workbench/files';
import { type DependencyGraph, GRAPH_LIMITS } from '../workbench/graph';
import type { SolutionChanges } from '../workbench/solution';
import type { CallsView } from '../workbench/calls';
import type { LinkPreview, YourData } from '../your-data';
import { fileHash, fileText, line, nothing, text } from './fields';
import { gives, type Raw, type Route } from './route';

const picture = gives<Raw>('A picture');
const attempt = gives<AttemptView>('`AttemptView`');
const action = { reply: attempt, rates: ['actions'] } as const;
const onStep = { ...action, body: { step: text } };
const fileChange = { maxKib: MAX_FILE_MESSAGE_BYTES / 1024, rates: ['fileChanges'] } as const;
const diffs = { reply: gives<StepChanges>('`StepChanges`'), rates: ['diffs', 'networkDownloads'] } as const;
const ofData = { rates: ['networkData'] } as const;
const ofClass = { rates: ['classes'] } as const;
const joining = { ...ofClass, reply: gives<Invitation>('`Invitation`'), owner: 'class by code' } as const;
const graphPath = z.string().max(GRAPH_LIMITS.path);

export const lessonRoutes = {
  'GET /lessons': { does: 'Lists the lessons.', reply: gives<LessonSummary[]>('`LessonSummary[]`') },
  'GET /lessons/:slug': { does: 'Reads a lesson.', reply: gives<LessonView>('`LessonView`') },
  'GET /lessons/:slug/pictures/:picture': { does: 'Serves one of its `pictures`.', reply: picture },
  // A POST, since a pasted error may hold secrets, and addresses end up in logs and histories.
  'POST /search': {
    does: 'Finds lessons for an error or for words, best first.',
    body: { text: z.string().max(MAX_SEARCH_CHARACTERS) },
    // JSON takes up to six bytes for a character.
    maxKib: 300,
    rates: ['networkSearches'],
    reply: gives<{ matches: LessonMatch[] }>('`{ matches }`'),
  },
  'GET /progress': {
    does: 'Gives the caller’s progress.',
    reply: gives<Record<string, Progress>>('`Progress` by slug'),
  },
  'SOCKET /preview': {
    does: 'Under `serve --watch`, sends the lessons’ problems.',
    reply: gives<PreviewView>('`PreviewView`'),
  },
} as const satisfies Record<string, Route>;

export const attemptRoutes = {
  'POST /attempts': {
    ...action,
    does: 'Continues the attempt at a lesson, or begins one. `fresh` starts over. It returns while the sandbox is still starting or queued.',
    body: { lesson: text, fresh: z.boolean().default(false), class: text.optional() },
    owner: 'class or learner',
  },
  'GET /attempts/:id': { does: 'Reads an attempt.', reply: attempt },
  'SOCKET /attempts/:id/events': { does: 'Follows an attempt.', reply: attempt },
  'SOCKET /attempts/:id/terminal': {
    does: 'Attaches to shell 1 or 2.',
    query: ['tab'],
    reply: gives<Raw>('Terminal messages'),
  },
  'GET /attempts/:id/pictures/:picture': {
    does: 'Serves a picture of the version that it plays.',
    reply: picture,
  },
  'POST /attempts/:id/check': { ...action, does: 'Runs a round, and returns when it is over.' },
  'POST /attempts/:id/hint': { ...action, does: 'Opens the next hint.', body: { step: text.optional() } },
  'POST /attempts/:id/reply': {
    ...action,
    does: 'Records a choice’s id or a short answer, and starts a round.',
    body: { question: text, reply: z.string().trim().min(1).max(500).pipe(line), step: text.optional() },
  },
  'POST /attempts/:id/solution': { ...onStep, does: 'Shows the solution, once `solutionOffered` is true.' },
  'POST /attempts/:id/solution/changes': {
    ...onStep,
    does: 'Tries the shown solution on a copy.',
    rates: ['diffs'],
    reply: gives<SolutionChanges>('`SolutionChanges`'),
  },
  'POST /attempts/:id/solution/apply': { ...onStep, does: 'Applies the shown solution.' },
  'POST /attempts/:id/skip': { ...onStep, does: 'Applies the solution, and marks the step `skipped`.' },
  'POST /attempts/:id/undo': {
    ...onStep,
    does: 'Takes back the apply or the skip of a step that is `undoable`.',
  },
  'POST /attempts/:id/rewind': {
    ...onStep,
    does: 'Returns files, state and cloud to the start of a step that was reached.',
  },
  'POST /attempts/:id/go-back': {
    ...action,
    does: 'Drops the running sandbox, and starts one from the last save.',
  },
  'POST /attempts/:id/extend': { ...action, does: 'Restarts the idle countdown.' },
  'POST /attempts/:id/end': {
    ...action,
    does: 'Saves the work and destroys the sandbox, or leaves the queue.',
  },
  'POST /attempts/:id/resume': { ...action, does: 'Starts a new sandbox from the saved work.' },
} as const satisfies Record<string, Route>;

export const workbenchRoutes = {
  'POST /attempts/:id/file': {
    ...fileChange,
    does: 'Writes a file and its folders. If one that differs is there, the answer is 409 `file-differs`, unless `replace` is true.',
    body: { path: line.max(1000), content: fileText, replace: z.boolean().default(false) },
    // A whole lesson file is no larger, so any of its code blocks fits.
    maxKib: 1024,
    reply: attempt,
  },
  'GET /attempts/:id/editor/tree': {
    does: 'Lists the files.',
    rates: ['fileReads'],
    reply: gives<FileTree>('`FileTree`'),
  },
  'GET /attempts/:id/editor/file': {
    does: 'Reads a file, or says what kind it is.',
    query: ['path'],
    rates: ['fileReads'],
    reply: gives<FileContent>('`FileContent`'),
  },
  'GET /attempts/:id/editor/picture': {
    does: 'Serves an SVG or a PNG.',
    query: ['path'],
    rates: ['fileReads'],
    reply: picture,
  },
  'POST /attempts/:id/editor/save': {
    ...fileChange,
    does: 'Replaces the file whose hash is `base`. With `null`, makes a new file and its folders.',
    body: { path: z.string(), text: fileText, base: fileHash.nullable() },
    reply: gives<{ hash: string }>('`{ hash }`'),
  },
  'POST /attempts/:id/editor/rename': {
    ...fileChange,
    does: 'Moves a file or a folder. It never overwrites.',
    body: { path: z.string(), to: z.string() },
    reply: nothing,
  },
  'POST /attempts/:id/editor/delete': {
    ...fileChange,
    does: 'Deletes a file, a link or a whole folder.',
    body: { path: z.string() },
    reply: nothing,
  },
  'POST /attempts/:id/editor/format': {
    ...fileChange,
    does: 'Formats HCL, and writes nothing.',
    body: { text: fileText },
    reply: gives<Formatted>('`Formatted`'),
  },
  // A POST for the sake of the drafts. It changes nothing, and is no activity of the learner's.
  'POST /attempts/:id/graph': {
    does: 'Reads the dependency graph of the folder `root`. `drafts` are unsaved texts by absolute path.',
    body: { root: graphPath.optional(), drafts: z.record(graphPath.startsWith('/'), z.string()).default({}) },
    maxKib: 2048,
    rates: ['views'],
    reply: gives<DependencyGraph>('`DependencyGraph`'),
  },
  'GET /attempts/:id/comparison': {
    does: 'Compares code, state and cloud in one root module, by default the first.',
    query: ['root'],
    rates: ['views'],
    reply: gives<ComparisonView>('`ComparisonView`'),
  },
  'GET /attempts/:id/calls': {
    does: 'Lists what each of the learner’s commands asked of the cloud, and what was refused.',
    rates: ['views'],
    reply: gives<CallsView>('`CallsView`'),
  },
  'GET /attempts/:id/diagnostics': {
    does: 'Gives the errors and warnings of the root module that holds `folder`, or else of every one.',
    query: ['folder'],
    rates: ['views'],
    reply: gives<DiagnosticsView>('`DiagnosticsView`'),
  },
} as const satisfies Record<string, Route>;

export const dataRoutes = {
  'GET /attempts/:id/debrief': {
    does: 'Tells how a finished attempt went.',
    rates: ['views'],
    reply: gives<Debrief>('`Debrief`'),
  },
  'GET /attempts/:id/debrief/changes': { ...diffs, does: 'Gives what its learner changed in each step.' },
  'GET /attempts/:id/debrief/reference': { ...diffs, does: 'Gives what each solution changes.' },
  'GET /attempts/:id/download': {
    does: 'Packs its files. 409 if it never had any, or they have expired.',
    rates: ['downloads', 'networkDownloads'],
    reply: gives<Raw>('A zip'),
  },
  'GET /learner': {
    ...ofData,
    does: 'Lists what is stored of the caller.',
    reply: gives<YourData>('`YourData`'),
  },
  'DELETE /learner': { ...ofData, does: 'Deletes all of it.', owner: 'learner', reply: nothing },
  'POST /learner/link': {
    ...ofData,
    does: 'Makes a private link, in place of any earlier one.',
    reply: gives<{ secret: string; origin?: string }>('`{ secret, origin? }`'),
  },
  'DELETE /learner/link': { ...ofData, does: 'Revokes it.', reply: nothing },
  // A secret travels in a body, since addresses are logged.
  'POST /learner/link/preview': {
    ...ofData,
    does: 'Says what opening a link would do.',
    body: { secret: z.string() },
    maxKib: 1,
    reply: gives<LinkPreview>('`LinkPreview`'),
  },
  'POST /learner/link/open': {
    ...ofData,
    does: 'Joins the caller to the link’s learner, and sets a new cookie.',
    body: { secret: z.string() },
    maxKib: 1,
    owner: 'learner',
    reply: nothing,
  },
} as const satisfies Record<string, Route>;

export const memberRoutes = {
  'POST /join/preview': { ...joining, does: 'Finds a class by its code.', body: { code: z.string() } },
  'POST /join': {
    ...joining,
    does: 'Joins it, or changes the caller’s name in it.',
    body: { code: z.string(), name: z.string() },
  },
  'GET /classes': {
    ...ofClass,
    does: 'Lists the caller’s classes.',
    reply: gives<MembershipSummary[]>('`MembershipSummary[]`'),
  },
  'GET /classes/:class': { ...ofClass, does: 'Reads one.', reply: gives<MembershipView>('`MembershipView`') },
  'DELETE /classes/:class': {
    ...ofClass,
    does: 'Leaves it, and deletes the work done there.',
    reply: nothing,
  },
  'SOCKET /classes/:class/events': {
    does: 'Follows the class’s messages.',
    reply: gives<MemberEvents>('`MemberEvents`'),
  },
  'GET /classes/:class/lessons/:slug/pictures/:picture': {
    ...ofClass,
    does: 'Serves a picture of one of its lessons.',
    reply: picture,
  },
  'POST /classes/:class/hand': {
    ...ofClass,
    does: 'Raises or lowers the caller’s hand.',
    body: { raised: z.boolean() },
    reply: nothing,
  },
  'POST /classes/:class/dismiss-message': {
    ...ofClass,
    does: 'Dismisses one message.',
    body: { message: text },
    reply: nothing,
  },
  'POST /attempts/:id/hand': {
    ...action,
    does: 'Raises or lowers the hand, from an attempt.',
    body: { raised: z.boolean() },
  },
  'POST /attempts/:id/dismiss-message': {
    ...action,
    does: 'Dismisses one message, from an attempt.',
    body: { message: text },
  },
  'POST /attempts/:id/decline-rewind': { ...action, does: 'Declines the instructor’s offer of a rewind.' },
} as const satisfies Record<string, Route>;
