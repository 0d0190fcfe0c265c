import type { Board, BoardMember } from '../../core/classes/board';
import { useRemembered } from '../ui/use-remembered';

export type HiddenName = (args: { number: number }) => string;

export const useHideNames = (): ReturnType<typeof useRemembered> =>
  useRemembered('localStorage', 'tfgarden-hide-names');

/** By the order of joining, which only the board has, since an alphabetical order would give the names away. */
export function numberedMembers(board: Board | undefined, hiddenName: HiddenName): BoardMember[] {
  return (
    board?.members.map((member, index) => ({ ...member, name: hiddenName({ number: index + 1 }) })) ?? []
  );
}
