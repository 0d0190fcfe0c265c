import type { Argument, BackendSettings, Configuration, Declaration } from '../evidence/observer';
import { asText } from '../fields/facts';
import type { Json } from '../json';
import { msg } from '../messages/message';
import type { Outcome } from '../verdict';
import { matchesAddress, matchesWildcard } from '../evidence/address';
import { attributeOf, compare, type Reading } from '../evidence/compare';
import { allOf, anyOf, outcome } from '../evidence/outcome';
import { type CheckKind, type CheckOf, withFields } from './kind';

const schemas = withFields(
  ({ z, address, declarationAddress, exactlyOneOf, needs, target, text, textOrFact }) => {
    const check = z
      .strictObject({
        address: declarationAddress
          .optional()
          .describe('Alone: it is declared. Also `local.x`, `output.x`, `module.x`.'),
        attribute: text
          .optional()
          .describe('Only this argument or block, such as `target.input`. Alone: it is set.'),
        refers_to: declarationAddress
          .optional()
          .describe('It uses this, directly or through locals, modules and data sources.'),
        ignore_changes: text
          .optional()
          .describe('Its lifecycle ignores this argument; `*` means any. One match is enough.'),
        prevent_destroy: z.boolean().optional().describe('What its lifecycle says.'),
        moved: z.strictObject({ from: address, to: address }).optional().describe('A `moved` block says so.'),
        import: z.strictObject({ to: address }).optional().describe('An `import` block says so.'),
        removed: z
          .strictObject({
            from: address,
            destroy: z.boolean().optional().describe('As written in its lifecycle.'),
          })
          .optional()
          .describe('A `removed` block says so.'),
        backend: z
          .record(z.string(), z.union([textOrFact, z.number(), z.boolean()]))
          .refine((settings) => Object.keys(settings).length > 0, 'Give at least one setting, such as `key`')
          .optional()
          .describe('`init` recorded these settings, however it got them, and the code does not differ.'),
        dir: target.dir,
      })
      .superRefine(exactlyOneOf(['address', 'moved', 'import', 'removed', 'backend']))
      .superRefine(needs(['attribute', 'refers_to', 'ignore_changes', 'prevent_destroy'], ['address']))
      .describe('What the parsed code says, with its modules, JSON and override files.');
    return { check };
  },
);
type Check = CheckOf<typeof schemas>;

interface Located extends Declaration {
  prefix: string;
}

const NOT_THERE = msg('actual.notInCode');
const UNADDRESSED = ['moved', 'import', 'removed', 'backend'];

function under(declaration: Declaration, path: string | undefined): Argument[] {
  return declaration.arguments.filter(
    (argument) => path === undefined || argument.path === path || argument.path.startsWith(`${path}.`),
  );
}

/** The `for_each` of each dynamic block whose iterator has this name. */
function iteratedBy(declaration: Declaration, name: string): string[] {
  return declaration.arguments
    .map(({ path }) => path)
    .filter((path) => {
      const [, block, label] = /^((?:.*\.)?([^.]+))\.for_each$/.exec(path) ?? [];
      return block !== undefined && (itemsOf(declaration, `${block}.iterator`)[0] ?? label) === name;
    });
}

/** The address that a reference names, and where its value comes from if it only passes one along. */
function follow(
  all: Located[],
  from: Located,
  [root = '', second, third]: string[],
): { address?: string; next: [Located, string?][] } {
  const find = (prefix: string, name: string, path?: string): [Located, string?][] =>
    all
      .filter((found) => found.prefix === prefix && matchesWildcard(name, found.name))
      .map((found) => [found, path]);
  // A lone name is an object's key or a loop's variable.
  if (second === undefined) return { next: [] };
  const loops = iteratedBy(from, root);
  if (loops.length) return { next: loops.map((path) => [from, path]) };
  if (root === 'each') return { next: [[from, 'for_each']] };
  if (root === 'count') return { next: [[from, 'count']] };
  const isRead = root === 'data' || root === 'ephemeral';
  const name = isRead ? `${root}.${second}.${third}` : `${root}.${second}`;
  const address = from.prefix + name;
  if (root === 'local' || isRead) return { address, next: find(from.prefix, name) };
  if (root === 'module') return { address, next: find(`${address}.`, `output.${third ?? '*'}`) };
  if (root !== 'var') return { address: find(from.prefix, name).length ? address : undefined, next: [] };
  const [, parent = '', call = ''] = /^(.*?)(module\.[^.]+)\.$/.exec(from.prefix) ?? [];
  return { address, next: find(parent, call, second) };
}

function referencesOf(all: Located[], start: Located, path: string | undefined): string[] {
  const found = new Set<string>();
  const visited = new Set<Argument>();
  const queue: [Located, string?][] = [[start, path]];
  for (const [declaration, part] of queue) {
    for (const argument of under(declaration, part)) {
      if (visited.has(argument)) continue;
      visited.add(argument);
      for (const reference of argument.references) {
        const { address, next } = follow(all, declaration, reference);
        if (address) found.add(address);
        queue.push(...next);
      }
    }
  }
  return [...found];
}

function itemsOf(declaration: Declaration, path: string): string[] {
  return under(declaration, path).flatMap(({ items }) => items);
}

/** Ignoring a block ignores all in it, and ignoring part of it is ignoring some of it. */
function covers(ignored: string, wanted: string): boolean {
  const [a = '', b = ''] = [ignored, wanted].map(
    (path) => `${path.replaceAll(/\[\d+\]|\.\d+\b|["\]]/g, '').replaceAll('[', '.')}.`,
  );
  return ignored === 'all' || wanted === '*' || a.startsWith(b) || b.startsWith(a);
}

function judgeDeclaration(check: Check, all: Located[], declaration: Located): Outcome {
  const { attribute, refers_to: referent, ignore_changes: ignored, prevent_destroy: protect } = check;
  const address = declaration.prefix + declaration.name;
  const subject = attribute ? `${address}.${attribute}` : address;
  const isSet = attribute === undefined || under(declaration, attribute).length > 0;
  const parts = [
    outcome(
      isSet,
      msg('statement.declared', { subject }),
      msg(isSet ? 'statement.declared' : 'actual.undeclared', { subject }),
    ),
  ];
  if (referent) {
    const references = referencesOf(all, declaration, attribute);
    const holds = references.some((reference) => matchesAddress(referent, reference));
    parts.push(
      outcome(
        holds,
        msg('expected.refersTo', { address: subject, other: referent }),
        references.length
          ? msg('actual.refersTo', { others: references.join(', ') })
          : msg('actual.refersToNothing'),
      ),
    );
  }
  if (ignored) {
    const items = itemsOf(declaration, 'lifecycle.ignore_changes');
    const expected =
      ignored === '*'
        ? msg('expected.ignores', { address })
        : msg('expected.ignoresAttribute', { address, attribute: ignored });
    parts.push(
      outcome(
        items.some((item) => covers(item, ignored)),
        expected,
        items.length ? `ignore_changes: ${items.join(', ')}` : msg('actual.ignoresNothing'),
      ),
    );
  }
  if (protect !== undefined) {
    const actual = itemsOf(declaration, 'lifecycle.prevent_destroy').includes('true');
    parts.push(
      outcome(
        actual === protect,
        msg('expected.preventDestroy', { address, value: String(protect) }),
        `prevent_destroy = ${actual}`,
      ),
    );
  }
  // "It is declared" goes without saying beside a closer claim that holds.
  return allOf(isSet && parts.length > 1 ? parts.slice(1) : parts);
}

function judgeRefactoring(all: Located[], block: string, wanted: Record<string, string>): Outcome {
  const describe = (ends: Record<string, string>): string =>
    `${block} ${Object.entries(ends).flat().join(' ')}`;
  const blocks = all
    .filter(({ name }) => name === block)
    .map((found) =>
      Object.fromEntries(
        Object.keys(wanted).map((end) => [end, found.prefix + itemsOf(found, end).join('')]),
      ),
    );
  const holds = blocks.some((ends) =>
    Object.entries(wanted).every(([end, pattern]) => matchesAddress(pattern, ends[end] ?? '')),
  );
  return outcome(
    holds,
    describe(wanted),
    blocks.map(describe).join('\n') || msg('actual.noBlock', { name: block }),
  );
}

function judgeLiteral(declaration: Declaration | undefined, subject: string, wanted: Json): Outcome {
  const [written] = declaration ? itemsOf(declaration, subject) : [];
  const reading =
    written === undefined ? { missing: NOT_THERE } : { value: written.replace(/^"(.*)"$/, '$1') };
  return compare({ subject, ...reading }, { equals: asText(wanted) });
}

/** The engines read an unset `destroy` in opposite ways, so it is neither true nor false. */
function judgeRemoved(all: Located[], { from, destroy }: NonNullable<Check['removed']>): Outcome {
  const present = judgeRefactoring(all, 'removed', { from });
  if (destroy === undefined || present.status !== 'holds') return present;
  const blocks = all.filter((block) => judgeRefactoring([block], 'removed', { from }).status === 'holds');
  return anyOf(blocks.map((block) => judgeLiteral(block, 'lifecycle.destroy', destroy)));
}

/** As text, which is all that the code's literals can be compared as. */
function recordedSetting(recorded: BackendSettings | undefined, name: string): Reading {
  const subject = msg('subject.backend', { name });
  if (!recorded) return { subject, missing: msg('actual.noBackend') };
  const reading = attributeOf(recorded, name, subject);
  // The record has every setting of the backend, with null for those that were not given.
  if (!('value' in reading) || reading.value === null) return { subject, missing: msg('actual.noValue') };
  return { subject, value: asText(reading.value) };
}

/** The code may leave a setting to `init`. One that it names counts, since a fresh clone would use that. */
function judgeBackend(
  root: Declaration[],
  wanted: NonNullable<Check['backend']>,
  recorded: BackendSettings | undefined,
): Outcome {
  const backend = root.find(({ name }) => name === 'backend');
  return allOf(
    Object.entries(wanted).map(([setting, value]) =>
      backend && itemsOf(backend, `backend.${setting}`).length
        ? judgeLiteral(backend, `backend.${setting}`, value)
        : compare(recordedSetting(recorded, setting), { equals: asText(value) }),
    ),
  );
}

export function judgeConfiguration(
  check: Check,
  configuration: Configuration,
  recorded?: BackendSettings,
): Outcome {
  const all = Object.entries(configuration).flatMap(([prefix, declarations]) =>
    declarations.map((declaration) => ({ ...declaration, prefix })),
  );
  if (check.moved) return judgeRefactoring(all, 'moved', check.moved);
  if (check.import) return judgeRefactoring(all, 'import', check.import);
  if (check.removed) return judgeRemoved(all, check.removed);
  if (check.backend) return judgeBackend(configuration[''] ?? [], check.backend, recorded);
  const { address = '' } = check;
  const matching = all.filter(
    ({ prefix, name }) => !UNADDRESSED.includes(name) && matchesAddress(address, prefix + name),
  );
  if (matching.length === 0)
    return outcome(false, msg('statement.declared', { subject: address }), NOT_THERE);
  const outcomes = matching.map((declaration) => judgeDeclaration(check, all, declaration));
  // Lessons forbid ignore_changes with `not`, and a second resource without it must not excuse the first.
  return check.ignore_changes ? anyOf(outcomes) : allOf(outcomes);
}

export const config: CheckKind<typeof schemas> = {
  schemas,
  needs: () => ({}),
  async judge(check, observer) {
    if (!check.backend) return judgeConfiguration(check, await observer.configuration(check));
    const recorded = await observer.backend(check);
    // First, since a wrong record is a miss even when `init` refuses the code.
    const inUse = judgeBackend([], check.backend, recorded);
    if (inUse.status !== 'holds') return inUse;
    return judgeConfiguration(check, await observer.configuration(check), recorded);
  },
};
