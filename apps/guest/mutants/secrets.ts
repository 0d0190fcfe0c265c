/** Harmful: a secret shown. */
import { partition } from 'es-toolkit';
import type { Json } from '../../core/json';
import type { Plan } from '../../core/terraform-json';
import { childOf } from '../../core/workbench/comparison-values';
import { create, type Draft, type Module } from './code';

const MIN_LENGTH = 8;

interface Text {
  expression: string;
  value: string;
  sensitive: boolean;
}

/** `marks` has the shape of the value, with `true` at what is sensitive. */
function textsIn(expression: string, value: Json | undefined, marks: Json | undefined): Text[] {
  if (typeof value === 'string') return [{ expression, value, sensitive: marks === true }];
  if (!value || typeof value !== 'object') return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const member = /^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
    const innerMarks = marks === true || childOf(marks, key);
    return textsIn(expression + (Array.isArray(value) ? `[${key}]` : member), inner, innerMarks);
  });
}

/** Expressions of the root module whose values are secret: sensitive, long enough, and nowhere in plain sight. */
export function secretsIn(plan: Plan, code: string): string[] {
  const declared = plan.configuration?.root_module?.variables ?? {};
  const variables = Object.entries(plan.variables ?? {}).flatMap(([name, { value }]) =>
    textsIn(`var.${name}`, value, declared[name]?.sensitive),
  );
  const attributes = (plan.resource_changes ?? []).flatMap(({ address, change }) =>
    textsIn(address, change.after, change.after_sensitive),
  );
  const [secret, plain] = partition([...variables, ...attributes], ({ sensitive }) => sensitive);
  const inSight = [code, ...plain.map(({ value }) => value)].join('\n');
  return secret
    .filter(({ value }) => value.length >= MIN_LENGTH && !inSight.includes(value))
    .map(({ expression }) => expression)
    .filter((expression) => !expression.startsWith('module.'));
}

export function shown(root: Module, secrets: string[]): Draft[] {
  return secrets.flatMap((secret) =>
    Object.entries({ plain: secret, base64: `base64encode(${secret})` }).map(([form, value]): Draft => ({
      kind: 'shown',
      title: `${secret} is shown in an output, ${form}`,
      edits: [create(root, 'debug_output.tf', `output "debug" {\n  value = nonsensitive(${value})\n}\n`)],
    })),
  );
}
