/** How an attempt gains and loses its sandbox. */
import { isMessage, msg, type Text } from '../messages/message';
import { EARLIER_FILES } from '../sandbox-paths';
import { type Decision, type Handlers, LATER, type SandboxEvents, type Write } from './events';
import { type AttemptState, needsLease, type Phase, sandboxIn, type Sequel } from './state';
import { assertRuns, outdated, refuse, restarted, starting } from './transitions';

/** Whether a notice only says why the attempt stopped. */
export const isReason = (notice: Text | null): boolean =>
  isMessage(notice) && notice.key.startsWith('stopped.');

function to(state: AttemptState, phase: Phase): Decision {
  return { state: { ...state, phase } };
}

function assertStarting({ phase }: AttemptState, start?: number): void {
  if (phase.is !== 'starting' || phase.start !== start) outdated();
}

/** A notice of the save's own matters more. */
function explained(state: AttemptState, then: Sequel): AttemptState {
  const reason = 'cause' in then ? msg(`notice.${then.cause}`) : then.reason && msg(`stopped.${then.reason}`);
  return { ...state, notice: state.notice ?? reason ?? null };
}

const setAside = (files?: Uint8Array): Write[] => (files ? [{ kind: 'set-aside', files }] : []);

export const sandboxHandlers: Handlers<SandboxEvents> = {
  resume(state) {
    const { phase, notice } = state;
    if ('then' in phase) return LATER;
    if (needsLease(phase)) return { state };
    return restarted({ ...state, notice: isReason(notice) ? null : notice });
  },

  granted: (state) => (state.phase.is === 'queued' ? { state: starting(state) } : outdated()),

  prepared(state, { start, snapshot }) {
    assertStarting(state, start);
    return { state, writes: [{ kind: 'begin', stepId: state.stepId, snapshot }] };
  },

  started(state, { start, sandbox, entered, facts, notice }) {
    if (state.phase.is !== 'starting' || state.phase.start !== start) return { state, discard: sandbox };
    return to({ ...state, entered, facts, notice: notice ?? state.notice }, { is: 'running', sandbox });
  },

  'start-failed'(state, { start, failure }) {
    assertStarting(state, start);
    return to(state, { is: 'failed', failure });
  },

  interrupted(state, { start }) {
    if (state.phase.is !== 'adopting' || start !== undefined) assertStarting(state, start);
    return to(state, { is: 'interrupted', sandbox: sandboxIn(state.phase) });
  },

  retry(state) {
    if (state.phase.is !== 'interrupted') return outdated();
    const { sandbox } = state.phase;
    return sandbox ? to(state, { is: 'adopting', sandbox }) : restarted(state);
  },

  adopted: (state, { sandbox }) =>
    state.phase.is === 'adopting' ? to(state, { is: 'running', sandbox }) : outdated(),

  // Half of a setup can be neither finished nor run again, so the step starts from its snapshot.
  'setup-cut-off'(state, { files }) {
    if (state.phase.is !== 'adopting') return outdated();
    const notice = files ? msg('notice.stepBegunAgain', { folder: EARLIER_FILES }) : null;
    return { ...restarted({ ...state, notice }), writes: setAside(files) };
  },

  stop(state, { status, reason }) {
    const { phase } = state;
    const then = { status, reason };
    switch (phase.is) {
      case 'running':
        return to({ ...state, notice: null }, { is: 'saving', sandbox: phase.sandbox, then });
      case 'saving':
      case 'removing':
        return phase.then.status === 'starting' ? to(state, { ...phase, then }) : { state };
      case 'adopting':
        return LATER;
      case 'queued':
      case 'starting':
      case 'interrupted':
        // A sandbox that could not be adopted cannot be saved either.
        if (sandboxIn(phase)) return refuse(msg('sandbox.unreachable'));
        return to(explained(state, then), { is: 'stopped', status });
      default:
        return { state };
    }
  },

  replace(state, { sandboxId, cause }) {
    const sandbox = assertRuns(state, sandboxId);
    return to({ ...state, notice: null }, { is: 'saving', sandbox, then: { status: 'starting', cause } });
  },

  saved(state, { snapshot, files, notice = null }) {
    const { phase, stepId } = state;
    if (phase.is !== 'saving') return outdated();
    const writes: Write[] = snapshot
      ? [
          { kind: 'save', stepId, snapshot },
          { kind: 'drop-edits', upTo: snapshot.manifest.lastEdit ?? 0 },
        ]
      : setAside(files);
    // Stored first, so that a kill leaves an orphan, and not a record of a sandbox that is half gone.
    return { ...to(explained({ ...state, notice }, phase.then), { ...phase, is: 'removing' }), writes };
  },

  'save-failed'(state) {
    const { phase } = state;
    return phase.is === 'saving' ? to(state, { is: 'running', sandbox: phase.sandbox }) : outdated();
  },

  removed(state) {
    if (state.phase.is !== 'removing') return outdated();
    const { status } = state.phase.then;
    return status === 'starting' ? { state: starting(state) } : to(state, { is: 'stopped', status });
  },

  'go-back'(state, { sandboxId, files, lastEdit }) {
    assertRuns(state, sandboxId);
    const notice = files
      ? msg('notice.wentBackWithFiles', { folder: EARLIER_FILES })
      : msg('notice.wentBack');
    // The edits are among those files, and may be the very thing to go back from.
    const writes: Write[] = files ? [...setAside(files), { kind: 'drop-edits', upTo: lastEdit }] : [];
    return { ...restarted({ ...state, notice }), writes };
  },

  'hand-over'(state) {
    const { phase } = state;
    return 'then' in phase ? LATER : to(state, { is: 'gone', why: 'moved' });
  },

  erased: (state) => ({
    ...to({ ...state, notice: null }, { is: 'gone', why: 'erased' }),
    discard: sandboxIn(state.phase),
  }),
};
