import { isEmptyObject, isPlainObject, mapKeys, mapValues, omitBy } from 'es-toolkit';
import { type Json, membersOf } from '../json';

/** `condition` holds every further clause, such as NotAction. */
export type Permission = Record<'effect' | 'principal' | 'action' | 'resource' | 'condition', string>;

export function listOf(value: Json | undefined): Json[] {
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

/** AWS stores a bare account id as the ARN of its root. */
function principalsOf(value: Json | undefined): string[] {
  const byKind = isPlainObject(value) ? membersOf(value) : { AWS: value };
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
  return mapValues(membersOf(value), (test) =>
    mapValues(
      mapKeys(membersOf(test), (_, name) => name.toLowerCase()),
      setOf,
    ),
  );
}

/** One entry for each principal, action and resource, so that splitting or merging statements changes nothing. */
function permissionsOf(statement: Json): Permission[] {
  const { Effect = '', Principal = '', Action = '', Resource = '', ...rest } = membersOf(statement);
  delete rest.Sid;
  const clauses = omitBy(mapValues(rest, clauseOf), (clause) => canonical(clause) === '{}');
  const effect = setOf(Effect).join();
  const condition = isEmptyObject(clauses) ? '' : canonical(clauses as Json);
  return principalsOf(Principal).flatMap((principal) =>
    actionsOf(Action).flatMap((action) =>
      setOf(Resource).map((resource) => ({
        effect,
        principal: Principal ? principal : '',
        action,
        resource,
        condition,
      })),
    ),
  );
}

/** None, if it is no policy. */
export function permissionsIn(policy: Json): Permission[] {
  try {
    const document = typeof policy === 'string' ? (JSON.parse(policy) as Json) : policy;
    return listOf(membersOf(document).Statement).flatMap(permissionsOf);
  } catch {
    return [];
  }
}

function meaning(policy: Json): string | undefined {
  return setOf(permissionsIn(policy).map(canonical)).join('\n') || undefined;
}

export function isPolicy(value: Json): boolean {
  return meaning(value) !== undefined;
}

export function samePolicy(actual: Json, expected: Json): boolean {
  const wanted = meaning(expected);
  if (wanted === undefined) throw new Error('same_policy needs an IAM policy with a Statement.');
  return meaning(actual) === wanted;
}
