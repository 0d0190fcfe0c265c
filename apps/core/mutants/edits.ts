import { groupBy, mapValues } from 'es-toolkit';
import type { Edit } from './messages';

/** The new text of each file that the edits touch. A file that is left with none is removed. */
export function edited(edits: Edit[], textOf: (path: string) => string): Record<string, string> {
  return mapValues(
    groupBy(edits, ({ path }) => path),
    (own, path) =>
      // From the end, so that the other ranges stay where they were.
      own
        .toSorted((a, b) => a.start - b.start)
        .reduceRight(
          (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end),
          textOf(path),
        ),
  );
}
