/** The text that a colleague would read: the project's files, and what its plans print or store. */
import { relative } from 'node:path';
import { STORED, type Text } from '../../../core/rules/secrets';
import { OUTPUT, type Sighting, type World, writes } from '../../../core/rules/world';
import { HOME, PROJECT } from '../../../core/sandbox-paths';
import { contentOf, walk } from '../../files/walk';

const MAX_FILE_BYTES = 2 ** 20;
/** In one file. */
const MAX_SWITCHES = 100;
const KINDS: [string, RegExp][] = [
  ['code', /\.(tf|tofu)(\.json)?$/],
  ['variables', /\.tfvars(\.json)?$/],
  ['script', /\.(sh|bash|py|mk|ya?ml|hcl|tfbackend|tftpl|tpl|env|envrc)$|\/(Makefile|Jenkinsfile|justfile)$/],
  ['document', /\.(md|txt)$/],
];
const SHELL_SETTINGS = ['.bashrc', '.bash_aliases', '.bash_profile', '.profile'].map(
  (name) => `${HOME}/${name}`,
);
/** A state, a plan, or a copy of one, holds every secret by its nature. */
export const STATE_OR_PLAN = /^(PK|\s*\{[^]{0,200}"(terraform_version|format_version)")/;
const SWITCH =
  /-(?:lock|refresh)=["']?false\b|\bignore_tags\b|\b(?:try|lookup)\(\s*data\.terraform_remote_state\b/g;
const COMMENT = /(^|\s)(#|\/\/).*/gm;

export function fileTexts(): Text[] {
  const texts: Text[] = [];
  walk((entry) => {
    const { path, stats } = entry;
    const isOurs = path.startsWith(`${PROJECT}/`) && !/\/\.(terraform|git)\//.test(path);
    if (!(isOurs || SHELL_SETTINGS.includes(path)) || !stats.isFile() || stats.size > MAX_FILE_BYTES) return;
    const text = contentOf(entry).toString();
    const isScript = !isOurs || text.startsWith('#!');
    const kind = KINDS.find(([, pattern]) => pattern.test(path))?.[0] ?? (isScript ? 'script' : 'file');
    const at = isOurs ? relative(PROJECT, path) : path.replace(HOME, '~');
    if (!STATE_OR_PLAN.test(text)) texts.push({ kind, at, isFile: true, text });
  });
  return texts;
}

export function switchesIn(files: Text[]): Sighting[] {
  return files
    .filter(({ kind }) => !['document', 'file'].includes(kind))
    .flatMap(({ at, kind, text }) => {
      const code = text.replaceAll(COMMENT, '$1');
      return [...code.matchAll(SWITCH)].slice(0, MAX_SWITCHES).map(({ 0: found, index }) => {
        const what = found.replaceAll(/\s/g, '');
        return { kind: `${kind} ${what}`, at: `${at}:${code.slice(0, index).split('\n').length}`, what };
      });
    });
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.entries(value).flat().flatMap(stringsIn) : [];
}

export function printedTexts(world: World): Text[] {
  const applied = world.now.filter(({ type }) => type === OUTPUT);
  return [...applied, ...world.planned].flatMap((object, index) => {
    const { address, type, values, sensitive } = object;
    const at = world.blocks[object.block]?.at;
    const place = (name: string): string => `${name}${at ? `  (${at})` : ''}`;
    const plain = Object.keys(values).filter(
      (name) =>
        !sensitive.includes(name) && (type === OUTPUT || name === 'tags' || writes(world, object, name)),
    );
    const block = object.block.replace(/^.* /, '');
    // A sensitive output, a vault and the state itself are where a secret belongs.
    const belongs =
      /^(output|terraform_data|null_resource|aws_secretsmanager_.*)$/.test(type) ||
      values.type === 'SecureString';
    const stored = belongs ? [] : sensitive.filter((name) => writes(world, object, name));
    return [
      ...stored.map((name) => ({
        kind: `${STORED}${type}.${name}`,
        at: place(`${block}.${name}`),
        text: stringsIn(values[name]).join('\n'),
        done: object.identity !== undefined,
      })),
      { kind: `${type} key`, at: place(block), text: address },
      ...plain.map((name) => ({
        kind: type === OUTPUT ? address : `${type}.${name}`,
        at: place(type === OUTPUT ? block : `${block}.${name}`),
        text: stringsIn(values[name]).join('\n'),
        done: index < applied.length,
      })),
    ];
  });
}
