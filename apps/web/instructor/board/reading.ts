/** What the board makes of a member's standings. */
import { maxBy } from 'es-toolkit';
import { byName } from '../../../core/by-name';
import { type Board, type BoardMember, isActive, type Standing } from '../../../core/classes/board';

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

/** Hidden names are numbered by the order of joining, since an alphabetical order would give them away. */
export function shownBoard(board: Board, hiddenName?: (args: { number: number }) => string): Board {
  if (!hiddenName)
    return { ...board, members: board.members.toSorted((a, b) => byName.compare(a.name, b.name)) };
  return {
    ...board,
    members: board.members.map((member, index) => ({ ...member, name: hiddenName({ number: index + 1 }) })),
    messages: board.messages.filter(({ toAll }) => toAll),
  };
}
