/** Writes what a translation lacks into it, and keeps all that the translator wrote. */
import {
  Document,
  isMap,
  isScalar,
  type Node,
  parseDocument,
  Scalar,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import type { Path } from '../../core/fields/facts';
import type { Lesson } from '../../core/lesson/schema';
import { isText, type Part, partsOf, sourcePartsOf } from '../../core/lesson/texts';
import type { Translation } from '../../core/lesson/translation-schema';
import { isUntranslated, stampOf, UNTRANSLATED } from './overlay';

export interface Extended {
  text: string;
  /** How many texts wait to be translated. */
  waiting: number;
}

function copyOf(text: string): Scalar {
  if (!text.includes('\n')) return new Scalar(`${UNTRANSLATED} ${text}`);
  return Object.assign(new Scalar(`${UNTRANSLATED}\n${text}\n`), { type: Scalar.BLOCK_LITERAL });
}

/** With aliases spelt out, since a text added at one use must not appear at the others. */
function editable(text: string): Document {
  const document: Document = parseDocument(text, { merge: true });
  const spelt = (node: Node): Node =>
    document.createNode(node.toJS(document), { aliasDuplicateObjects: false });
  visit(document, { Alias: (_, alias) => spelt(alias) });
  visit(document, {
    Map: (_, map) =>
      map.items.some(({ key }) => isScalar(key) && key.source === '<<') ? spelt(map) : undefined,
  });
  return document;
}

/** `existing` must be free of errors. */
export function extendTranslation(
  lesson: Lesson,
  existing?: { text: string; translation: Translation },
): Extended {
  const document = existing ? editable(existing.text) : new Document({});
  const given = new Map(partsOf(existing?.translation ?? {}).map((part) => [part.key, part]));
  const paths = new Map([...given].map(([key, { path }]) => [key, path]));

  const pathOf = (part: Part | undefined): Path => {
    if (!part) return [];
    const known = paths.get(part.key);
    if (known) return known;
    const outer = pathOf(part.parent);
    if (!part.identity) return [...outer, ...part.path.slice(-1)];
    if (!document.hasIn(outer)) document.setIn(outer, document.createNode([]));
    const list = document.getIn(outer) as YAMLSeq;
    list.flow = false;
    list.add(document.createNode(part.identity));
    paths.set(part.key, [...outer, list.items.length - 1]);
    return pathOf(part);
  };

  const stamps: Record<string, string> = {};
  let waiting = 0;
  for (const part of sourcePartsOf(lesson)) {
    const own = given.get(part.key);
    if (isText(part) && (!own || isUntranslated(own))) {
      document.setIn(pathOf(part), copyOf(part.value));
      stamps[part.key] = stampOf(part);
      waiting += 1;
    } else if (own?.value !== undefined) {
      stamps[part.key] = existing?.translation.stamps?.[part.key] ?? stampOf(part);
    }
  }

  // Last, where they are out of the translator's way.
  document.delete('stamps');
  const key = Object.assign(new Scalar('stamps'), {
    spaceBefore: true,
    commentBefore: ' Which wording each text was translated from. `tfgarden lint` says when to change one.',
  });
  (document.contents as YAMLMap).add(document.createPair(key, stamps));
  if (isMap(document.contents)) document.contents.flow = false;
  return { text: document.toString({ lineWidth: 0, singleQuote: true }), waiting };
}
