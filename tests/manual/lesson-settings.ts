/** The lesson settings, from the schemas' own descriptions. */
import { z } from 'zod';
import { CONDITION_KINDS } from '../../apps/core/checks/conditions';
import { COMPARISONS, comparisons } from '../../apps/core/fields/fields';
import { lessonSchema } from '../../apps/core/lesson/schema';

type Schema = Record<string, any>;

const INTRODUCTION = `## Lesson settings

These are the settings of \`lesson.yaml\`; [Lessons](lessons.md) explains how they work together. Required ones are in bold. A value is text unless brackets say otherwise. An id has up to 64 lower-case letters, digits and single dashes.
`;
const CONDITION = '[condition](#condition)';
/** Settings that several places share get one section, under a name of its own. */
const SHARED: Record<string, string> = { remember: 'fact' };

const code = (value: unknown) => `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;
const link = (title: string) => `[${title}](#${title.toLowerCase().replaceAll(/[^\w-]/g, '')})`;
export const jsonSchema = (schema: z.ZodType): Schema => z.toJSONSchema(schema, { io: 'input' });

/** zod moves a described setting that is part of a cycle into `$defs`. */
function resolved(field: Schema, root: Schema): Schema {
  return field.description ? field : (root.$defs?.[field.$ref?.split('/').at(-1)] ?? field);
}

export function lessonSettings(): string {
  const root = jsonSchema(lessonSchema);
  const sections = new Map<string, string>();
  /** The section in which each line first stood, so that it is said once. */
  const firstIn = new Map<string, string>();

  function typeOf(schema: Schema, title: string): string {
    if (schema.$ref) return schema.$ref.endsWith('/condition') ? CONDITION : 'any value';
    if (schema.enum || 'const' in schema) return (schema.enum ?? [schema.const]).map(code).join(', ');
    if (schema.anyOf) return schema.anyOf.map((one: Schema) => typeOf(one, title)).join(' or ');
    if (schema.properties?.fact) return '`{ fact }`';
    if (schema.properties) return section(title, schema);
    if (schema.type === 'array') return `list of ${typeOf(schema.items, title)}`;
    if (schema.type === 'object') return `map of ${typeOf(schema.additionalProperties, title)}`;
    if (schema.maximum < Number.MAX_SAFE_INTEGER) return `${schema.minimum} to ${schema.maximum}`;
    if (schema.maxLength === 64) return 'id';
    return { string: 'text', integer: 'number' }[schema.type as string] ?? schema.type;
  }

  function section(title: string, schema: Schema): string {
    if (sections.has(title)) return link(title);
    sections.set(title, '');
    const names = Object.keys(schema.properties);
    const groups = Object.entries({ condition: CONDITION_KINDS, comparison: COMPARISONS as string[] }).filter(
      ([group, members]) => group !== title && members.every((member) => names.includes(member)),
    );
    const repeated = new Map<string, string[]>();
    const rows = names
      .filter((name) => !groups.some(([, members]) => members.includes(name)))
      .flatMap((name) => {
        const field = resolved(schema.properties[name], root);
        const inner = SHARED[name] ?? (['lesson', 'condition'].includes(title) ? name : `${title}.${name}`);
        const isPlain = field.default === undefined || /^(\[]|{})$/.test(JSON.stringify(field.default));
        const meaning = `${field.description ?? ''}${isPlain ? '' : ` By default ${code(field.default)}.`}`;
        const setting = schema.required?.includes(name) ? `**${code(name)}**` : code(name);
        const type = typeOf(field, inner);
        const row = `- ${setting}${type === 'text' ? '' : ` (${type})`}: ${meaning}`;
        const first = firstIn.get(row);
        if (first) repeated.set(first, [...(repeated.get(first) ?? []), setting]);
        else firstIn.set(row, title);
        return first ? [] : [row];
      });
    for (const [first, settings] of repeated) rows.push(`- ${settings.join(', ')}: as in ${link(first)}.`);
    const shared = groups.map(([group]) => `\nIt also takes the settings of a ${link(group)}.\n`).join('');
    sections.set(title, `### ${title}\n\n${rows.join('\n')}\n${shared}`);
    return link(title);
  }

  section('lesson', root);
  section('condition', root.$defs.condition);
  section('comparison', jsonSchema(z.object(comparisons)));
  return [INTRODUCTION, ...sections.values()].join('\n');
}

export function undescribed(root: Schema, node: unknown = root, path = ''): string[] {
  if (node === null || typeof node !== 'object') return [];
  return Object.entries(node).flatMap(([key, inner]) => [
    ...(path.endsWith('.properties') && !resolved(inner, root).description ? [`${path}.${key}`] : []),
    ...undescribed(root, inner ?? null, `${path}.${key}`),
  ]);
}
