/** Providers and versions that the sandbox's mirror lacks. */
import { uniqBy } from 'es-toolkit';
import { didYouMean } from '../../../core/fields/suggest';
import { providerVersions, type StackName } from '../../../core/stacks/stacks';
import { type Entry, find, inEffect, type Module, type Obstacle } from './module';
import { excludes, otherStack } from './versions';

const BUILT_IN = ['terraform.io/builtin/terraform', 'hashicorp/terraform'];

function normalSource(source: string): string {
  const short = source.toLowerCase().replace(/^registry\.(terraform\.io|opentofu\.org)\//, '');
  return short.includes('/') ? short : `hashicorp/${short}`;
}

function lacking(stack: StackName, at: Entry, source: string, lead: string): Obstacle[] {
  const known = [...providerVersions(stack).keys()];
  if (known.includes(source) || BUILT_IN.includes(source)) return [];
  const types = known.map((name) => name.slice(name.indexOf('/') + 1));
  const guess = source.startsWith('hashicorp/') ? '' : didYouMean(source, known);
  const message = `${lead} ${source}, which the sandbox lacks.${guess} It has hashicorp’s ${types.join(', ')}. Do without it, or add it to an image for sandbox.image.${otherStack((other) => providerVersions(other).has(source))}`;
  return [{ kind: 'provider', at, message }];
}

function wrongVersion(stack: StackName, at: Entry | undefined, source: string): Obstacle[] {
  const versionsOn = (name: StackName): string[] => providerVersions(name).get(source) ?? [];
  const suits = (name: StackName): boolean => versionsOn(name).some((one) => !excludes(at?.text, one));
  const [newest] = versionsOn(stack);
  if (!at || !newest || suits(stack)) return [];
  const message = `The sandbox has ${source} ${versionsOn(stack).join(' and ')}, which "${at.text}" does not allow. Write "~> ${newest.replace(/\.\d+$/, '')}", or add that version to an image for sandbox.image.${otherStack(suits)}`;
  return [{ kind: 'provider', at, message }];
}

/** The local name of the provider that each block uses: the one that it names, or its type's first word. */
function usesIn(entries: Entry[]): { name: string; at: Entry }[] {
  const types = [
    ...['resource', 'data'].flatMap((kind) => find(entries, kind, '*')),
    ...find(entries, 'check', '*', 'data', '*'),
  ];
  const resources = types.flatMap((type) =>
    type.children.map(({ children }) => {
      const [named] = find(children, 'provider');
      const name = named ? named.text?.split('.')[0] : type.name.split('_')[0];
      return { name: name ?? '', at: named ?? type };
    }),
  );
  const blocks = find(entries, 'provider', '*').map((at) => ({ name: at.name, at }));
  return [...blocks, ...resources].filter(({ name }) => name !== '');
}

export function providerObstacles(module: Module, stack: StackName): Obstacle[] {
  const required = inEffect(
    module,
    (entries) => find(entries, 'terraform', 'required_providers', '*'),
    ({ name }) => name,
  );
  const sources = new Map<string, string>();
  const declared = required.flatMap((entry) => {
    const [given] = find(entry.children, 'source');
    const source = normalSource(given?.text ?? entry.name);
    sources.set(entry.name, source);
    // The old form gives the constraint alone: `aws = "~> 3.0"`.
    const [constraint = entry] = find(entry.children, 'version');
    return [
      ...lacking(stack, given ?? entry, source, 'This needs the provider'),
      ...wrongVersion(stack, constraint, source),
    ];
  });
  if (!module.isWhole) return declared;

  const all = [...module.ordinary, ...module.overrides];
  const implied = uniqBy(usesIn(all), ({ name }) => name)
    .filter(({ name }) => !sources.has(name))
    .flatMap(({ name, at }) => lacking(stack, at, normalSource(name), 'This implies the provider'));
  const pinned = find(all, 'provider', '*').flatMap(({ name, children }) =>
    wrongVersion(stack, find(children, 'version')[0], sources.get(name) ?? normalSource(name)),
  );
  return [...declared, ...implied, ...pinned];
}

/** One for the file, since one cure fits all of it. An operator's image may hold any other provider. */
export function lockObstacles(entries: Entry[], stack: StackName, hasOwnImage: boolean): Obstacle[] {
  const obstacles = find(entries, 'provider', '*').flatMap((at): Obstacle[] => {
    const source = normalSource(at.name);
    const versions = providerVersions(stack).get(source);
    const locked = find(at.children, 'version')[0]?.text;
    const fix = 'Delete the lock file, and let `terraform init` write one.';
    if (!versions?.includes(locked ?? '')) {
      const message = `This locks ${source} ${locked}, and the sandbox has ${versions?.join(' and ') ?? 'no such provider'}. ${fix}`;
      return hasOwnImage ? [] : [{ kind: 'lock', at, message }];
    }
    const message = `A registry’s hashes never match the sandbox’s build of ${source}. ${fix}`;
    return find(at.children, 'hashes').map((hashes) => ({ kind: 'lock', at: hashes, message }));
  });
  return obstacles.slice(0, 1);
}
