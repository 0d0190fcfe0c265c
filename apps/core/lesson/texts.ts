/** The texts that a learner sees, under keys that are the same in a lesson and in its translations. */
import { z } from 'zod';
import type { Path } from '../fields/facts';
import type { Lesson } from './schema';
import { type Translation, translationSchema } from './translation-schema';
import { goalOf } from './views';

export interface Part {
  /** Such as `steps.fix.hints.where.text`. */
  key: string;
  path: Path;
  /** For an item of a list: the setting that tells it from the others, such as `{ id: 'fix' }`. */
  identity?: Record<string, string>;
  /** For a text, or for a question's short answers. */
  value?: string | string[];
  parent?: Part;
}

export interface Text extends Part {
  value: string;
}

const IDENTITIES = ['id', 'command', 'url'];
const NOT_TEXT = [...IDENTITIES, 'format', 'language', 'stamps'];

type Settings = Record<string, unknown>;

function itemsOf(schema: z.ZodObject, items: Settings[], list: Part): Part[] {
  const by = IDENTITIES.find((name) => name in schema.shape);
  const seen = new Map<string, number>();
  return items.flatMap((item, index) => {
    const name = String(by ? item[by] : index + 1);
    const nth = (seen.get(name) ?? 0) + 1;
    seen.set(name, nth);
    const key = `${list.key}.${name}${nth > 1 ? ` (${nth})` : ''}`;
    const part = { key, path: [...list.path, index], identity: by ? { [by]: name } : {}, parent: list };
    return [part, ...settingsOf(schema, item, part)];
  });
}

function settingsOf(schema: z.ZodObject, settings: Settings, parent?: Part): Part[] {
  return Object.entries(schema.shape).flatMap(([name, field]): Part[] => {
    const value = settings[name];
    if (value === undefined || NOT_TEXT.includes(name)) return [];
    const inner: unknown = field.unwrap();
    const part = {
      key: parent ? `${parent.key}.${name}` : name,
      path: [...(parent?.path ?? []), name],
      parent,
    };
    if (inner instanceof z.ZodObject) return [part, ...settingsOf(inner, value as Settings, part)];
    if (inner instanceof z.ZodArray && inner.element instanceof z.ZodObject)
      return [part, ...itemsOf(inner.element, value as Settings[], part)];
    return [{ ...part, value: value as string | string[] }];
  });
}

/** Each part comes before those inside it. */
export function partsOf(file: Lesson | Translation): Part[] {
  return settingsOf(translationSchema, file);
}

export function isText(part: Part): part is Text {
  return typeof part.value === 'string';
}

/** What can be translated: also the goals that are made from ids, and not the ids of the right choices. */
export function sourcePartsOf(lesson: Lesson): Part[] {
  const copy = structuredClone(lesson);
  const checks = copy.steps.flatMap((step) => step.checks);
  for (const check of [...copy.guards, ...checks, ...checks.flatMap(({ trial }) => trial?.checks ?? [])])
    check.goal = goalOf(check);
  for (const { question } of checks) if (question?.choices) Object.assign(question, { correct: undefined });
  return partsOf(copy);
}
