/** What the board makes of a member's standings. */
import { maxBy } from 'es-toolkit';
import { byName } from '../../../core/by-name';
import { type Board, type BoardMember, isActive, type Standing } from '../../../core/classes/board';
import { type HiddenName, numberedMembers } from '../hidden-names';

/** Long enough to read a step, or to wait for an apply. */
const IDLE_MS = 3 * 60_000;

export function standingIn({ standings }: BoardMember, slug: string): Standing | undefined {
  return standings.find(({ lesson }) => lesson === slug);
}

/** Where they are now, or else were last. */
export function latestStanding({ standings }: BoardMember): Standing | undefined {
  return standings.find(isActive) ?? maxBy(standings, ({ activeAt }) => activeAt);
}

export function idleMinutes({ sandbox, stepId, activeAt }: Standing, now: number): number | undefined {
  const idle = sandbox === 'running' && stepId !== null && now - activeAt >= IDLE_MS;
  return idle ? Math.floor((now - activeAt) / 60_000) : undefined;
}

export function shownBoard(board: Board, hiddenName?: HiddenName): Board {
  if (!hiddenName)
    return { ...board, members: board.members.toSorted((a, b) => byName.compare(a.name, b.name)) };
  return {
    ...board,
    members: numberedMembers(board, hiddenName),
    messages: board.messages.filter(({ toAll }) => toAll),
  };
}
