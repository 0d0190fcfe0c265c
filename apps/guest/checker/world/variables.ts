/** A plan leaves out the values of ephemeral variables, which are the likeliest to be secrets. */
import { readdirSync, readFileSync } from 'node:fs';
import { attempt } from 'es-toolkit';
import { type Json, membersOf } from '../../../core/json';
import type { Plan } from '../../../core/terraform-json';
import { nativeBlocks } from '../../hcl/native-syntax';

const LOADED = [/^terraform\.tfvars$/, /^terraform\.tfvars\.json$/, /\.auto\.tfvars(\.json)?$/];

/** Of the native syntax, only plain texts and lists of them. */
function valuesIn(name: string, text: string): Record<string, Json> {
  if (name.endsWith('.json')) return membersOf(JSON.parse(text) as Json);
  const given = nativeBlocks(`locals {\n${text}\n}\n`)[0]?.arguments ?? [];
  const literal = (item: string): Json => attempt(() => JSON.parse(item) as Json)[1];
  return Object.fromEntries(given.map(({ path, items }) => [path, items.map(literal)]));
}

export function withEphemeralVariables(plan: Plan, folder: string): Plan {
  const declared = Object.keys(plan.configuration?.root_module?.variables ?? {});
  const lacking = declared.filter((name) => !plan.variables?.[name]);
  if (lacking.length === 0) return plan;
  const names = readdirSync(folder).sort();
  const files = LOADED.flatMap((pattern) => names.filter((name) => pattern.test(name))).map(
    (name) => attempt(() => valuesIn(name, readFileSync(`${folder}/${name}`, 'utf8')))[1] ?? {},
  );
  const valueOf = (name: string): Json | undefined =>
    files.findLast((values) => Object.hasOwn(values, name))?.[name] ?? process.env[`TF_VAR_${name}`];
  const found = Object.fromEntries(lacking.map((name) => [name, { value: valueOf(name) }]));
  return { ...plan, variables: { ...plan.variables, ...found } };
}
