import { sortBy, uniqBy } from 'es-toolkit';
import { clipText, mapStrings, type Text } from '../messages/message';
import { type Diagnostic, MAX_DETAIL, MAX_DIAGNOSTICS, MAX_SUMMARY } from './diagnostics';

const unspaced = (text: Text): Text => mapStrings(text, (literal) => literal.replaceAll(/\s/g, ''));

/** Errors first, within bounds, and the first of each that is repeated, however its lines were wrapped. */
export function mergeDiagnostics(all: Diagnostic<Text>[]): Diagnostic<Text>[] {
  const distinct = uniqBy(all, ({ severity, summary, detail, range }) =>
    JSON.stringify([severity, unspaced([summary, detail]), range?.path, range?.start]),
  );
  return sortBy(distinct, ['severity'])
    .slice(0, MAX_DIAGNOSTICS)
    .map((one) => ({
      ...one,
      summary: clipText(one.summary, MAX_SUMMARY),
      detail: clipText(one.detail, MAX_DETAIL),
    }));
}
