/** Writes docs/reference.md from the schemas' own descriptions. */
import { expect, test } from 'vitest';
import { z } from 'zod';
import { CONDITION_KINDS } from '../../core/lesson/conditions';
import { COMPARISONS, comparisons } from '../../core/lesson/fields';
import { lessonSchema } from '../../core/lesson/schema';
import { translationSchema } from '../../core/lesson/translation-schema';

type Schema = Record<string, any>;

const INTRODUCTION = `# Lesson reference

Every setting of \`lesson.yaml\`, generated from its schema. [Writing a lesson](lessons.md) and
[Checks](checks.md) explain how they work together. Required settings are in bold. An \`id\` has up to 64
lower-case letters, digits and single dashes.
`;
const CONDITION = '[condition](#condition)';
/** Settings that several places share get one section, under a name of its own. */
const SHARED: Record<string, string> = { remember: 'fact' };

const code = (value: unknown) => `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;
const link = (title: string) => `[${title}](#${title.toLowerCase().replaceAll(/[^\w-]/g, '')})`;
const jsonSchema = (schema: z.ZodType): Schema => z.toJSONSchema(schema, { io: 'input' });

/** zod moves a described setting that is part of a cycle into `$defs`. */
function resolved(field: Schema, root: Schema): Schema {
  return field.description ? field : (root.$defs?.[field.$ref?.split('/').at(-1)] ?? field);
}

function reference(): string {
  const root = jsonSchema(lessonSchema);
  const sections = new Map<string, string>();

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
    const rows = names
      .filter((name) => !groups.some(([, members]) => members.includes(name)))
      .map((name) => {
        const field = resolved(schema.properties[name], root);
        const inner = SHARED[name] ?? (['lesson', 'condition'].includes(title) ? name : `${title}.${name}`);
        const isPlain = field.default === undefined || /^(\[]|{})$/.test(JSON.stringify(field.default));
        const meaning = `${field.description ?? ''}${isPlain ? '' : ` By default ${code(field.default)}.`}`;
        const setting = schema.required?.includes(name) ? `**${code(name)}**` : code(name);
        return `| ${setting} | ${typeOf(field, inner)} | ${meaning.replaceAll('|', '\\|')} |`;
      });
    const shared = groups.map(([group]) => `\nIt also takes the settings of a ${link(group)}.\n`).join('');
    sections.set(
      title,
      `## ${title}\n\n| Setting | Value | Meaning |\n| - | - | - |\n${rows.join('\n')}\n${shared}`,
    );
    return link(title);
  }

  section('lesson', root);
  section('condition', root.$defs.condition);
  section('comparison', jsonSchema(z.object(comparisons)));
  return [INTRODUCTION, ...sections.values()].join('\n');
}

function undescribed(root: Schema, node: unknown = root, path = ''): string[] {
  if (node === null || typeof node !== 'object') return [];
  return Object.entries(node).flatMap(([key, inner]) => [
    ...(path.endsWith('.properties') && !resolved(inner, root).description ? [`${path}.${key}`] : []),
    ...undescribed(root, inner ?? null, `${path}.${key}`),
  ]);
}

test('the reference is the lesson schema; `vitest run -u` writes it anew', async () => {
  await expect(reference()).toMatchFileSnapshot('../../../docs/reference.md');
});

test('every setting has a description, for the reference and for editors', () => {
  expect([lessonSchema, translationSchema].flatMap((schema) => undescribed(jsonSchema(schema)))).toEqual([]);
});
