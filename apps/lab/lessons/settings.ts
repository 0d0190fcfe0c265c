/** Holds a YAML file's data against a schema, and words what does not fit. */
import { isPlainObject } from 'es-toolkit';
import { get } from 'es-toolkit/compat';
import { z } from 'zod';
import type { Path } from '../../core/fields/facts';
import { type Finding, isWithin } from '../../core/lesson/findings';
import { salvage } from '../../core/lesson/salvage';
import { didYouMean, likeliest } from '../../core/fields/suggest';
import { MAX_PROBLEMS } from './problems';

export interface Settings<Data> {
  /** With findings, only a draft: as much as could be read. */
  data: Data;
  findings: Finding[];
  /** A path in `data`, with misspelt settings as the file has them. */
  asWritten(path: Path): Path;
}

export interface Wording {
  /** Names the whole file in a message. */
  subject: string;
  /** May know better than a guess why a setting is unknown. */
  advise?(setting: string): string | undefined;
}

interface Misspelling {
  parent: Path;
  written: string;
  meant: string;
}

/** A misspelt setting can hold another, which shows only once the first is read. */
const MAX_READINGS = 4;

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  // A parsed issue no longer has its schema, so the message carries the known settings.
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject)
    return Object.keys(issue.inst.shape).join(', ');
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodRecord)
    return (issue.inst.keyType as z.ZodEnum).options.join(', ');
  if (issue.code === 'invalid_key') return issue.issues[0]?.message;
  if (issue.input === undefined) return 'This setting is missing';
  if (issue.input === null) return 'This is empty. Give it a value, in quotes if it starts with #';
  if (issue.code === 'invalid_value' && typeof issue.input === 'string') {
    const known = issue.values.map(String);
    const guess = didYouMean(issue.input, known);
    return `Expected one of ${known.join(', ')}${guess && `.${guess}`}`;
  }
  if (issue.code === 'invalid_type' && issue.expected === 'array') return 'Expected a list, such as [a, b]';
  if (issue.code === 'invalid_type' && issue.expected === 'number')
    return 'Expected a number, with no quotes or unit';
  if (issue.code === 'invalid_type' && issue.expected === 'boolean') return 'Expected true or false';
  if (issue.code === 'invalid_type' && issue.expected === 'string') {
    return 'Expected text. Put it in quotes if it looks like a number, holds ": " or starts with a bracket';
  }
  return undefined;
}

function worded({ path, message }: z.core.$ZodIssue, subject: string): Finding {
  const sentence = message.replace(/(?<![.?])$/, '.');
  return { path: path as Path, message: `${z.core.toDotPath(path) || subject}: ${sentence}` };
}

/** Inside `{ }`, YAML takes any stray words for a setting with no value. */
function strayAdvice(words: string): string | undefined {
  if (/^\w+:/.test(words)) return 'Put a space after the colon.';
  return words.includes(' ') ? 'Inside { }, put text that holds a comma in quotes.' : undefined;
}

export function readSettings<Schema extends z.ZodType>(
  schema: Schema,
  given: unknown,
  { subject, advise }: Wording,
): Settings<z.output<Schema>> {
  const misspellings: Misspelling[] = [];
  const asWritten = (path: Path): Path =>
    path.map(
      (part, at) =>
        misspellings.find(
          ({ parent, meant }) => meant === part && parent.length === at && isWithin(path, parent),
        )?.written ?? part,
    );
  const data = unshared(given);
  const unknown: Finding[] = [];

  /** Reports a setting, and gives its value to the one that was meant. */
  const setAside = (parent: Path, written: string, known: string[]): void => {
    const holder = (parent.length ? get(data, parent) : data) as Record<string, unknown>;
    const advice = (holder[written] === null ? strayAdvice(written) : undefined) ?? advise?.(written);
    const meant = advice ? undefined : likeliest(written, known);
    const fix = advice ?? (meant ? `Did you mean "${meant}"?` : `The settings here are ${known.join(', ')}.`);
    const visible = written.replaceAll(/\p{Cf}/gu, '‹invisible character›');
    unknown.push({ path: [...parent, written], message: `Unknown setting "${visible}". ${fix}` });
    if (meant && !(meant in holder)) {
      holder[meant] = holder[written];
      misspellings.push({ parent, written, meant });
    }
    Reflect.deleteProperty(holder, written);
  };

  for (let reading = 1; ; reading++) {
    const parsed = schema.safeParse(data, { error: explain });
    if (parsed.success) return { data: parsed.data, findings: unknown, asWritten };
    const { issues } = parsed.error;
    const before = unknown.length;
    for (const issue of issues) {
      if (issue.code !== 'unrecognized_keys') continue;
      for (const key of issue.keys.slice(0, MAX_PROBLEMS - unknown.length))
        setAside(issue.path as Path, key, issue.message.split(', '));
    }
    if (unknown.length > before && reading < MAX_READINGS) continue;
    const others = issues.filter(({ code }) => code !== 'unrecognized_keys').slice(0, MAX_PROBLEMS);
    return {
      data: salvage(schema, data),
      findings: [...unknown, ...others.map((issue) => worded(issue, subject))],
      asWritten,
    };
  }
}

/** A copy in which each use of an alias is an object of its own. */
function unshared(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unshared);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, unshared(inner)]));
}
