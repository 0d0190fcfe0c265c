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

/** AWS stores a bare account id as the ARN of its root. */
function principalsOf(value: Json | undefined): string[] {
  const byKind = isPlainObject(value) ? fields(value) : { AWS: value };
  return Object.entries(byKind).flatMap(([kind, names]) =>
    setOf(names).map((name) => `${kind} ${name.replace(/^\d{12}$/, 'arn:aws:iam::$&:root')}`),
  );
}

function actionsOf(value: Json | undefined): string[] {
  return setOf(value).map((action) => action.toLowerCase());
}

function clauseOf(value: Json, key: string): Json {
  if (key === 'NotPrincipal') return setOf(principalsOf(value));
  if (key === 'NotAction') return setOf(actionsOf(value));
  if (key !== 'Condition') return setOf(value);
  return mapValues(fields(value), (test) =>
    mapValues(
      mapKeys(fields(test), (_, name) => name.toLowerCase()),
      setOf,
    ),
  );
}

/** One entry for each principal, action and resource, so that splitting or merging statements changes nothing. */
function grants(statement: Json): string[] {
  const { Principal = '', Action = '', Resource = '', ...rest } = fields(statement);
  delete rest.Sid;
  const common = { Condition: {}, ...mapValues(rest, clauseOf) };
  return principalsOf(Principal).flatMap((principal) =>
    actionsOf(Action).flatMap((action) =>
      setOf(Resource).map((resource) => canonical({ ...common, principal, action, resource })),
    ),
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

export function isPolicy(value: Json): boolean {
  return meaning(value) !== undefined;
}

export function samePolicy(actual: Json, expected: Json): boolean {
  const wanted = meaning(expected);
  if (wanted === undefined) throw new Error('same_policy needs an IAM policy with a Statement.');
  return meaning(actual) === wanted;
}
