/**
 * Fills a section's Markdown with the values of constants. `{{lab/x:NAME.field|unit}}` names one in apps/lab/x.ts,
 * and `{{:NAME}}` one in the file named last. `{{lab/x:@text}}` is the first number that follows that text there.
 * Values are read from the source, since many are private or in Python.
 */
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';

const UNITS: Record<string, number> = {
  KB: 2 ** 10,
  MB: 2 ** 20,
  s: 1000,
  minutes: 60_000,
  hours: 3_600_000,
};
const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const pathOf = (file: string) =>
  file.endsWith('.py') ? `../../sandbox-images/cloud/garden_cloud/${file}` : `../../apps/${file}.ts`;

function evaluate(file: string, expression: string): unknown {
  if (expression.startsWith('@')) {
    const rests = read(pathOf(file)).split(expression.slice(1)).slice(1);
    return rests.map((rest) => /^ ?(\d[\d_]*)/.exec(rest)?.[1]?.replaceAll('_', '')).find(Boolean);
  }
  const names = expression.match(/\b[A-Z][A-Z_]+\b/g) ?? [];
  return runInNewContext(
    `(${expression})`,
    Object.fromEntries(names.map((name) => [name, constant(file, name)])),
  );
}

function constant(file: string, name: string): unknown {
  const source = read(pathOf(file));
  const declaration = file.endsWith('.py')
    ? `^${name} = (.+)`
    : `const ${name}\\b[^=]*= ([^]+?)(?: as const)?;$`;
  const value = new RegExp(declaration, 'm').exec(source)?.[1];
  if (value) return evaluate(file, value);
  const from = new RegExp(`import {[^}]*\\b${name}\\b[^}]*} from '(\\.[^']+)'`).exec(source)?.[1];
  if (!from) throw new Error(`The reference needs ${name}, which ${file} no longer has.`);
  return constant(`${file}/../${from}`, name);
}

export function template(name: string): string {
  let file = '';
  return read(name).replaceAll(
    /{{([^:}]*):([^|}]+)(?:\|(\w+))?}}/g,
    (whole, named: string, expression: string, unit?: string) => {
      file = named || file;
      const value = Number(evaluate(file, expression)) / (unit ? (UNITS[unit] ?? NaN) : 1);
      if (Number.isNaN(value)) throw new Error(`${whole} in ${name} is not a number.`);
      return `${value.toLocaleString('en')}${unit ? ` ${unit}` : ''}`;
    },
  );
}
