import { isPlainObject, mapKeys, mapValues } from 'es-toolkit';
import type { Json } from '../lesson/fields';

function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

function setOf(value: Json | undefined): string[] {
  return [...new Set(listOf(value).map(String))].sort();
}

function canonical(value: Json): string {
  return JSON.stringify(value, (_, inner: Json) =>
    isPlainObject(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

function fields(value: Json | undefined): Record<string, Json> {
  return isPlainObject(value) ? (value as Record<string, Json>) : {};
}

/** One entry for each action and resource, so that splitting or merging statements changes nothing. */
function grants(statement: Json): string[] {
  const { Action, Resource, ...rest } = fields(statement);
  delete rest.Sid;
  const common = mapValues(rest, (value, key): Json => {
    if (String(key).endsWith('Principal'))
      return mapValues(fields(value === '*' ? { AWS: '*' } : value), setOf);
    if (key !== 'Condition') return setOf(value);
    return mapValues(fields(value), (test) =>
      mapValues(
        mapKeys(fields(test), (_, name) => name.toLowerCase()),
        setOf,
      ),
    );
  });
  return setOf(Action ?? '').flatMap((action) =>
    setOf(Resource ?? '').map((resource) => canonical({ ...common, action: action.toLowerCase(), resource })),
  );
}

function meaning(policy: Json): string | undefined {
  try {
    const document = typeof policy === 'string' ? (JSON.parse(policy) as Json) : policy;
    return setOf(listOf(fields(document).Statement).flatMap(grants)).join('\n') || undefined;
  } catch {
    return undefined;
  }
}

export function samePolicy(actual: Json, expected: Json): boolean {
  const wanted = meaning(expected);
  if (wanted === undefined) throw new Error('same_policy needs an IAM policy with a Statement.');
  return meaning(actual) === wanted;
}
