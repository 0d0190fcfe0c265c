/** Valid YAML that does not say what its author meant. */
import { type Document, isCollection, isScalar, type Node, type Pair, Scalar, visit } from 'yaml';
import type { Severity } from '../../core/lesson/findings';

export interface Slip {
  offset: number;
  message: string;
  /** A warning, where the file may mean what it says. */
  severity: Severity;
  /** Nothing more can be learnt from the file. */
  isFinal?: boolean;
}

const MAX_ALIASES = 1000;
const CUT_SHORT = 'A # starts a comment, which cuts this text short. Put the text in quotes.';
const SENTENCES = ['summary', 'story', 'body', 'message', 'text', 'success', 'prompt', 'feedback'];

function numberSlip({ value, source }: Scalar): string | undefined {
  if (typeof value !== 'number' || String(value) === source) return undefined;
  return `YAML reads ${source} as the number ${value}. Put it in quotes if it is text, or write ${value}.`;
}

function pairSlip({ key, value }: Pair, text: string): string | undefined {
  if (isCollection(key)) return 'YAML reads this as a map. Put text that starts with {{ in quotes.';
  if (!isScalar(key) || !SENTENCES.includes(String(key.value))) return undefined;
  if (!isScalar(value) || value.type !== 'PLAIN' || !value.source) return undefined;
  const isCutShort = !/[.!?。]$/.test(value.source) && text.startsWith(' #', value.range?.[1]);
  return isCutShort ? CUT_SHORT : undefined;
}

function textDoubt({ type, source = '', range }: Scalar, text: string): string | undefined {
  if (type !== 'PLAIN' || !range) return undefined;
  if (/^[“„‘][^“”‘]*[”“’]$/.test(source))
    return 'YAML keeps curly quotes as part of the text. Type straight ones instead, or around them to keep them.';
  return /^ #[^\s#]/.test(text.slice(range[1], range[1] + 3)) && !/[.!?。]$/.test(source)
    ? `${CUT_SHORT} If it is a comment, put a space after the #.`
    : undefined;
}

export function slipsIn(document: Document, text: string): Slip[] {
  const slips: Slip[] = [];
  const note = (node: unknown, message: string | undefined, more: Partial<Slip> = {}): void => {
    if (message) slips.push({ offset: (node as Node).range?.[0] ?? 0, message, severity: 'error', ...more });
  };
  const anchors = new Set<string | undefined>();
  const unusedAnchors = new Map<string, Scalar>();
  let aliases = 0;
  visit(document, {
    Alias(_, alias) {
      aliases += 1;
      unusedAnchors.delete(alias.source);
      if (aliases === MAX_ALIASES + 1)
        note(alias, 'The file is over the limit of 1,000 aliases.', { isFinal: true });
      if (anchors.has(alias.source)) return undefined;
      note(alias, `There is no anchor &${alias.source} above. Put text that starts with * in quotes.`);
      return Object.assign(new Scalar(null), { range: alias.range });
    },
    Pair(_, pair) {
      note(pair.key, pairSlip(pair, text));
      // The library would print a warning of its own about such a key.
      if (isCollection(pair.key)) pair.key = Object.assign(new Scalar('{}'), { range: pair.key.range });
    },
    Scalar(_, scalar) {
      anchors.add(scalar.anchor);
      if (scalar.anchor) unusedAnchors.set(scalar.anchor, scalar);
      note(scalar, numberSlip(scalar));
      if (typeof scalar.value === 'string') note(scalar, textDoubt(scalar, text), { severity: 'warning' });
    },
    Seq(_, list) {
      anchors.add(list.anchor);
    },
    Map(_, map) {
      anchors.add(map.anchor);
      const seen = new Set<string>();
      for (const { key } of map.items) {
        if (!isScalar(key)) continue;
        const name = key.source ?? '';
        if (seen.has(name)) note(key, `"${name}" is given twice. Remove one, or start a new item with "- ".`);
        seen.add(name);
      }
    },
  });
  for (const [name, scalar] of unusedAnchors)
    note(
      scalar,
      `YAML takes &${name} for an anchor, and no alias uses it. Put text that starts with & in quotes.`,
      { severity: 'warning' },
    );
  return slips;
}
