/** Reads a plan or a state as the objects of a world. */
import { isPlainObject, omit } from 'es-toolkit';
import { isPolicy } from '../../../core/fields/policy';
import { type Json, membersOf } from '../../../core/json';
import type { Value } from '../../../core/rules/values';
import {
  type CloudObject,
  OUTPUT,
  type Project,
  projectKey,
  UNKNOWN,
  type World,
} from '../../../core/rules/world';
import { blockAddress, hasMark, instancesIn, type Plan, type State } from '../../../core/terraform-json';
import { sha256 } from '../../digest';

type Values = Record<string, Json>;

export interface Reading extends Pick<World, 'now' | 'planned' | 'doomed' | 'secrets'> {
  /** Its plan would write to something. */
  pending: boolean;
}

const LONGEST_VALUE = 2000;

const inside = (value: Value, key: string | number): Value => (value as Values | undefined)?.[key];

function pruned(value: Value, unknown?: Value): Value {
  if (unknown === true) return UNKNOWN;
  if (Array.isArray(value)) {
    const items = value.map((item, at) => pruned(item, inside(unknown, at)) ?? item);
    return items.length ? items : undefined;
  }
  if (!isPlainObject(value)) return value || undefined;
  const entries = Object.keys({ ...membersOf(value), ...membersOf(unknown) })
    .map((key) => [key, pruned(inside(value, key), inside(unknown, key))])
    .filter(([, inner]) => inner !== undefined);
  return entries.length ? (Object.fromEntries(entries) as Values) : undefined;
}

/** One spelling for the values that have two, and the region, which is otherwise only a setting of the provider. */
function respelt(values: Values): Values {
  const { tags_all: allTags, insecure_value: plain, content_base64: encoded, source } = values;
  const result = omit(values, ['tags_all', 'insecure_value', 'content_base64']);
  if (allTags && allTags !== UNKNOWN) result.tags = allTags;
  if (plain && plain !== UNKNOWN) result.value = plain;
  if (typeof encoded === 'string')
    result.content = encoded === UNKNOWN ? UNKNOWN : Buffer.from(encoded, 'base64').toString();
  if (typeof values.arn === 'string')
    result.region ??= values.arn === UNKNOWN ? UNKNOWN : (values.arn.split(':')[3] ?? '');
  if (source && (values.key ?? values.filename)) result.content = UNKNOWN;
  return result;
}
/** The names under which `respelt` keeps them. */
export const SPELLINGS: Record<string, string> = {
  tags_all: 'tags',
  insecure_value: 'value',
  content_base64: 'content',
};

function identityOf(type: string, { arn, id, result }: Values): string | undefined {
  // A file is only its content, and a random password's id is always "none".
  if (type.startsWith('local_')) return undefined;
  const key = type.startsWith('random_') && result ? sha256(JSON.stringify(result)) : (arn ?? id);
  return typeof key === 'string'
    ? `${type} ${type.startsWith('azurerm_') ? key.toLowerCase() : key}`
    : undefined;
}

function textsIn(value: Value, marks: Value): string[] {
  if (typeof value === 'string') return marks === true ? [value] : [];
  if (typeof value !== 'object' || value === null || !marks) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    textsIn(inner, marks === true || inside(marks, key)),
  );
}

class Reader {
  readonly reading: Reading = { now: [], planned: [], doomed: [], secrets: [], pending: false };

  constructor(private readonly project: Project) {}

  object(address: string, type: string, given: Value, marks: Value, unknown?: Value): CloudObject {
    const values = respelt(membersOf(pruned(given, unknown)));
    const sensitive = Object.keys(membersOf(given)).filter((name) => hasMark(inside(marks, name)));
    // The provider calls every parameter's value sensitive, though only a SecureString is kept secret.
    if (type !== 'aws_ssm_parameter' || values.type === 'SecureString')
      for (const name of sensitive)
        this.secrets(`${address}.${name}`, inside(given, name), inside(marks, name));
    return {
      project: projectKey(this.project),
      block: `${this.project.root} ${blockAddress(address)}`,
      address,
      type,
      identity: identityOf(type, values),
      values,
      sensitive: sensitive.map((name) => SPELLINGS[name] ?? name),
    };
  }

  output(name: string, value: Value, marks: Value, unknown?: Value): CloudObject {
    const wrapped = (inner: Value): Values => ({ value: inner ?? null });
    return this.object(`${OUTPUT}.${name}`, OUTPUT, wrapped(value), wrapped(marks), wrapped(unknown));
  }

  secrets(name: string, value: Value, marks: Value): void {
    this.reading.secrets.push(...textsIn(value, marks).map((text) => ({ name, value: text })));
  }
}

export function readPlan(project: Project, plan: Plan): Reading {
  const reader = new Reader(project);
  const { reading } = reader;
  for (const [name, { sensitive }] of Object.entries(plan.configuration?.root_module?.variables ?? {}))
    reader.secrets(`var.${name}`, plan.variables?.[name]?.value, sensitive);
  for (const { address, mode, type, deposed, change } of plan.resource_changes ?? []) {
    if (mode !== 'managed') continue;
    const does = (action: string): boolean => change.actions.includes(action);
    reading.pending ||= does('create') || does('update') || does('delete');
    if (deposed) continue;
    const before = change.before
      ? reader.object(address, type, change.before, change.before_sensitive)
      : undefined;
    if (before) reading.now.push(before);
    if (before && does('delete')) reading.doomed.push(before);
    if (!change.after || (does('forget') && !does('create'))) continue;
    const after = reader.object(address, type, change.after, change.after_sensitive, change.after_unknown);
    reading.planned.push({ ...after, identity: does('create') ? undefined : before?.identity });
  }
  for (const [name, change] of Object.entries(plan.output_changes ?? {})) {
    const { actions } = change;
    if (!actions.includes('create'))
      reading.now.push(reader.output(name, change.before, change.before_sensitive));
    if (!actions.includes('delete'))
      reading.planned.push(reader.output(name, change.after, change.after_sensitive, change.after_unknown));
  }
  return reading;
}

export function readState(project: Project, state: State): Reading {
  const reader = new Reader(project);
  const resources = instancesIn(state)
    .filter(({ mode }) => mode === 'managed')
    .map(({ address, type, attributes, sensitive_attributes: paths = [] }) => {
      const marks = Object.fromEntries(paths.map(([first]) => [String(first?.value as string), true]));
      return reader.object(address, type, attributes, marks);
    });
  const outputs = Object.entries(state.outputs ?? {}).map(([name, { value, sensitive }]) =>
    reader.output(name, value, sensitive),
  );
  const now = [...resources, ...outputs];
  return { ...reader.reading, now, planned: now };
}

/** A world rides in every snapshot, so a long value is kept as its beginning and a digest. */
export function shortened(text: string): string {
  if (text.length <= LONGEST_VALUE || isPolicy(text)) return text;
  return `${text.slice(0, 40)}… ${sha256(text).slice(0, 16)}`;
}
