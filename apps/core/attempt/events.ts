/** Every input of `decide`, and what it answers. */
import type { Bundle } from '../lesson/bundle';
import type { Facts } from '../fields/facts';
import type { Text } from '../messages/message';
import type { Snapshot } from '../snapshot';
import type { Edit } from '../workbench/files';
import type { Happening, JournalEntry } from './journal';
import type { AttemptState, SandboxRef, Stop, StepProgress } from './state';

type Replies = StepProgress['replies'];

/** The sandbox and the step that some work was done in. It is refused once either has changed. */
interface Origin {
  sandboxId: string;
  stepId: string;
}

/** What an undo brings back besides the files and the cloud. */
export interface UndoPoint {
  replies: Replies;
  finishedAt: Date | null;
}

/** Those that gain or lose a sandbox. */
export interface SandboxEvents {
  resume: object;
  granted: object;
  /** A start with no snapshot has made the first. */
  prepared: { start: number; snapshot: Snapshot };
  started: { start: number; sandbox: SandboxRef; entered: boolean; facts: Facts; notice?: Text };
  'start-failed': { start: number; failure: Text };
  /** By an outage. An adoption has no `start`. */
  interrupted: { start?: number };
  retry: object;
  adopted: { sandbox: SandboxRef };
  /** The earlier server stopped in the middle of a step's hidden setup. */
  'setup-cut-off': { files?: Uint8Array };
  stop: Stop;
  replace: { sandboxId: string; cause: 'recovered' | 'upgraded' };
  /** With `files` in place of a snapshot, the save before stands and they are kept beside it. */
  saved: { snapshot?: Snapshot; files?: Uint8Array; notice?: Text };
  'save-failed': object;
  removed: object;
  /** `lastEdit` is the latest that the files are sure to hold. */
  'go-back': { sandboxId: string; files?: Uint8Array; lastEdit: number };
  'hand-over': object;
  erased: object;
}

/** Those that change the learner's work or progress. */
export interface StepEvents {
  entered: Origin & { facts: Facts };
  judged: Origin & { damage: string[] };
  passed: Origin & { ahead: boolean; snapshot: Snapshot };
  autosaved: { sandboxId: string; stepId: string | null; entered: boolean; snapshot: Snapshot };
  edited: { sandboxId: string; seq: number; edit: Edit };
  'edits-saved': { sandboxId: string; upTo: number };
  /** `hints` are those that may be opened, best first. */
  hint: { stepId: string; hints: string[] };
  reply: { stepId: string; question: string; reply: string };
  'show-solution': { stepId: string };
  /** `work` is the learner's own, which an undo brings back. */
  'apply-solution': Origin & { work: Snapshot; solved: Snapshot; replies: Replies };
  skip: Origin & { work: Snapshot; solved: Snapshot };
  undo: { stepId: string } & UndoPoint;
  rewind: { stepId: string };
  /** A live preview has a new version of the lesson. */
  revised: { bundle: Bundle };
}

type EventsOf<Table> = { [Type in keyof Table]: { type: Type } & Table[Type] }[keyof Table];

export type AttemptEvent =
  | EventsOf<SandboxEvents & StepEvents>
  /** The database refused to store what had happened, and not for an outage. The answer is not stored either. */
  | { type: 'not-stored'; event: AttemptEvent; failure: Text };

/** A change to the stored work. */
export type Write =
  /** The snapshot that a step begins with. */
  | { kind: 'begin'; stepId: string | null; snapshot: Snapshot }
  | { kind: 'save'; stepId: string | null; snapshot: Snapshot }
  | { kind: 'set-aside'; files: Uint8Array }
  | ({ kind: 'keep-undo'; stepId: string; snapshot: Snapshot } & UndoPoint)
  | { kind: 'back-to-undo'; stepId: string }
  | { kind: 'back-to-start'; stepId: string; later: string[] }
  | { kind: 'move-step'; from: string | null; to: string | null }
  | { kind: 'edit'; seq: number; edit: Edit }
  /** All of them, without `upTo`. */
  | { kind: 'drop-edits'; upTo?: number };

/** The state, the writes and the journal's entry are stored together or not at all. */
export interface Decision {
  state: AttemptState;
  writes?: Write[];
  /** It belongs to the step that was current. */
  happened?: Happening;
  /** A sandbox to remove unsaved, once that is stored. */
  discard?: SandboxRef;
}

/** What listeners hear of a decision, once it is stored. */
export interface Transition {
  event: AttemptEvent;
  before: AttemptState;
  state: AttemptState;
  journal: JournalEntry[];
}

/** The event must be offered again in the next phase. */
export const LATER = 'later';

export type Handlers<Table> = {
  [Type in keyof Table]: (state: AttemptState, event: Table[Type], now: Date) => Decision | typeof LATER;
};
