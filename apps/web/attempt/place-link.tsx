import type { ComponentProps, ReactNode } from 'react';
import { PROJECT } from '../../core/sandbox-paths';
import { type FilePlace, useAttemptContext } from './context';

export function placeName({ path, line }: Required<FilePlace>): string {
  return `${path.startsWith(`${PROJECT}/`) ? path.slice(PROJECT.length + 1) : path}:${line}`;
}

/** Names a line of a file, and opens the editor there. */
export function PlaceLink({
  place,
  ...button
}: { place: Required<FilePlace> } & ComponentProps<'button'>): ReactNode {
  const { openFile } = useAttemptContext();
  return (
    <button type="button" onClick={() => openFile(place)} {...button}>
      {placeName(place)}
    </button>
  );
}
