/** Lays a translation over its lesson. A text that cannot be used falls back to the lesson's own. */
import { createHash } from 'node:crypto';
import { set } from 'es-toolkit/compat';
import { crossReferenceFindings } from '../../core/lesson/cross-references';
import type { Path } from '../../core/fields/facts';
import { type Finding, isWithin } from '../../core/lesson/findings';
import type { Lesson } from '../../core/lesson/schema';
import { didYouMean } from '../../core/fields/suggest';
import { isText, type Part, partsOf, sourcePartsOf } from '../../core/lesson/texts';
import type { Translation } from '../../core/lesson/translation-schema';
import { markdownReader } from './markdown-findings';
import type { Pictures } from './pictures';

/** Starts a text that is still the original's copy. */
export const UNTRANSLATED = 'TRANSLATE';

export function isUntranslated({ value }: Part): boolean {
  return typeof value === 'string' && value.split(/\s/, 1)[0] === UNTRANSLATED;
}

/** Letters only, which YAML cannot take for a number. Wrapping a text anew keeps its stamp. */
export function stampOf({ value }: Part): string {
  const words = String(value).normalize().replaceAll(/\s+/g, ' ');
  const hash = createHash('sha256').update(words).digest();
  return String.fromCharCode(...hash.subarray(0, 6).map((byte) => 'a'.charCodeAt(0) + (byte % 26)));
}

export interface Overlaid {
  lesson: Lesson;
  /** The short answers that the translation adds, by their path in the lesson. */
  answers: { path: Path; added: string[] }[];
  /** At paths in the translation. */
  findings: Finding[];
}

type Parts = Map<string, Part>;

const byKey = (parts: Part[]): Parts => new Map(parts.map((part) => [part.key, part]));
const nameOf = ({ identity }: Part): string | undefined => Object.values(identity ?? {})[0];
const warning = (path: Path, message: string): Finding => ({ path, message, severity: 'warning' });

/** Only the outermost: what is inside an unknown step is unknown for the same reason. */
function unknownParts(given: Parts, source: Parts): Finding[] {
  return [...given.values()]
    .filter(({ key, parent }) => !source.has(key) && (!parent || source.has(parent.key)))
    .map((part) => {
      const { key, path, parent, value } = part;
      if (Array.isArray(value))
        return warning(path, 'This question is answered by its choices’ ids. Remove this.');
      const siblings = [...source.values()].filter((other) => other.parent?.key === parent?.key);
      const names = siblings.flatMap((other) => nameOf(other) ?? []);
      const name = nameOf(part);
      if (name && names.includes(name)) return warning(path, `"${name}" is translated twice. Remove one.`);
      return warning(path, `The lesson has no ${key}.${(name && didYouMean(name, names)) || ' Remove it.'}`);
    });
}

/** One warning for them all, at the first, or at the nearest part to it that the translation has. */
function missingTexts(given: Parts, source: Parts, command: string): Finding[] {
  const nearest = (part?: Part): Path => (part ? (given.get(part.key)?.path ?? nearest(part.parent)) : []);
  const missing = [...source.values()].filter(isText).filter(({ key }) => {
    const own = given.get(key);
    return !own || isUntranslated(own);
  });
  const [first] = missing;
  if (!first) return [];
  const lead =
    missing.length === 1
      ? `1 text is not translated: ${first.key}.`
      : `${missing.length} texts are not translated, of which the first is ${first.key}.`;
  const add = missing.every(({ key }) => given.has(key))
    ? ''
    : ` Run \`${command}\` to add what the file lacks.`;
  const fix = `Translate each text that starts with ${UNTRANSLATED}, and delete that word.`;
  return [warning(nearest(first), `${lead}${add} ${fix}`)];
}

function staleTexts(pairs: [Part, Part][], stamps: Record<string, string>, command: string): Finding[] {
  const [first, ...more] = pairs.map(([own]) => own).filter(({ key }) => !stamps[key]);
  const others = more.length > 0 ? ` and ${more.length} more` : '';
  const unstamped = `There is no stamp for ${first?.key}${others}, so a change of the original would go unnoticed. Run \`${command}\`.`;
  const stale = pairs
    .filter(([own, source]) => stamps[own.key] && stamps[own.key] !== stampOf(source))
    .map(([{ path, key }, source]) =>
      warning(
        path,
        `The translation of ${key} is stale: the original has changed. Revise it, then set its line under stamps to ${stampOf(source)}.`,
      ),
    );
  return first ? [warning(first.path, unstamped), ...stale] : stale;
}

function withTexts(lesson: Lesson, pairs: [Part, Part][]): Lesson {
  const copy = structuredClone(lesson);
  for (const [{ value }, { path }] of pairs) set(copy, path, value);
  return copy;
}

/** `command` is the one that extends this translation. */
export function overlay(
  lesson: Lesson,
  translation: Translation,
  pictures: Pictures,
  command: string,
): Overlaid {
  const source = byKey(sourcePartsOf(lesson));
  const given = byKey(partsOf(translation));
  const pairs = [...given.values()].flatMap((own): [Part, Part][] => {
    const original = source.get(own.key);
    return original && own.value !== undefined && !isUntranslated(own) ? [[own, original]] : [];
  });
  const references = crossReferenceFindings(withTexts(lesson, pairs));
  const findings = [
    ...unknownParts(given, source),
    ...missingTexts(given, source, command),
    ...staleTexts(pairs, translation.stamps ?? {}, command),
  ];
  const markdownFindings = markdownReader(pictures);
  const usable = pairs.filter(([own, original]) => {
    const faults = [
      ...references.filter(({ path }) => isWithin(path, original.path)),
      ...(isText(own) ? markdownFindings(own) : []),
    ];
    findings.push(...faults.map((fault): Finding => ({ ...fault, path: own.path, severity: 'warning' })));
    return faults.every(({ severity }) => severity === 'warning');
  });
  const texts = usable.filter(([own]) => isText(own));
  const answers = usable.flatMap(([{ value }, { path }]) =>
    Array.isArray(value) ? { path, added: value } : [],
  );
  return { lesson: withTexts(lesson, texts), answers, findings };
}
