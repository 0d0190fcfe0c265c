/** Brings into a lesson's folder the modules that it calls, and those that they call in turn. */
import { posix } from 'node:path';
import { memoize, sumBy, uniqBy } from 'es-toolkit';
import type { Bundle } from '../../core/lesson/bundle';
import { packagePath, versionsOf } from '../../core/modules/package';
import { DEFAULT_REF, type RegistrySource, type RemoteSource } from '../../core/modules/source';
import { Problem } from '../../core/problem';
import { assertWithinLimits, packageFile } from '../lessons/module-packages';
import {
  type Call,
  calledWith,
  chooseVersion,
  chosenFor,
  hasFolder,
  lessonCalls,
  nameOf,
} from '../lessons/offline/calls';
import { trimmed, writePackage } from './keep';
import type { Supplier } from './supplier';
import { isLicence } from './tree';

/** A call in the lesson, or with no place a module that the author names. */
export type Wish = Omit<Call, 'at'> & Partial<Pick<Call, 'at'>>;

export type Outcome =
  | { kind: 'had'; name: string }
  | { kind: 'got'; name: string; from: string; hasLicence: boolean }
  /** `isMeant`: the lesson may want this call to fail. */
  | { kind: 'failed'; name: string; at: Wish['at']; reason: string; isMeant: boolean };

interface Gathering {
  folder: string;
  bundle: Bundle;
  named: Wish[];
  supplier: Supplier;
  report(outcome: Outcome): void;
}

export async function gatherModules({ folder, bundle, named, supplier, report }: Gathering): Promise<void> {
  const { sandbox, intended = [] } = bundle.lesson;
  const before = bundle.modules ?? [];
  const packages = new Map(before.map((held) => [packagePath(held), held]));
  const wishes: Wish[] = [...named, ...lessonCalls(bundle)];
  const told = new Set<string>();
  const opened = new Set<string>();

  const versions = memoize((source: RegistrySource) => supplier.versions(source), {
    getCacheKey: ({ address }) => address,
  });
  /** Kept whole, since a later call may need a folder that an earlier one did without. */
  const downloads = new Map<string, ReturnType<Supplier['get']>>();

  async function versionFor(wish: Wish): Promise<string> {
    const { source, constraint } = wish;
    if (source.kind === 'git') return source.ref;
    // Of those from this run, one that another constraint chose may not be the newest for this one.
    const held = wish.at && chosenFor(wish, before);
    if (held) return held.version;
    const listed = await versions(source);
    const chosen = chooseVersion(listed, constraint);
    if (chosen) return chosen;
    const newest = chooseVersion(listed);
    throw new Problem(`No version is allowed by that.${newest ? ` The newest is ${newest}.` : ''}`);
  }

  async function bring(source: RemoteSource, version: string): Promise<void> {
    const id = { kind: source.kind, address: source.address, version };
    const name = packagePath(id);
    const held = packages.get(name);
    const isFirst = !told.has(name);
    if (held && hasFolder(held, source.subfolder)) {
      if (isFirst) report({ kind: 'had', name });
      told.add(name);
      return;
    }
    const download = downloads.get(name) ?? supplier.get(source, version);
    downloads.set(name, download);
    const { tree, from } = await download;
    const whole = { ...id, files: [...tree].map(([path, bytes]) => packageFile(path, bytes)) };
    const called = (subfolder: string): string[] => calledWith(whole, subfolder, sandbox.engine).folders;
    if (called(source.subfolder).some((path) => path.split('/')[0] === '..'))
      throw new Problem('It calls a module by a path that leads out of it.');
    const subfolders = wishes.flatMap((wish) =>
      wish.source.address === id.address ? wish.source.subfolder : [],
    );
    // What the author has changed in it stays.
    const files = [...(held?.files ?? []), ...trimmed(whole, subfolders.flatMap(called)).files];
    const kept = { ...id, files: uniqBy(files, ({ path }) => path) };
    if (kept.files.length > (held?.files.length ?? 0)) {
      const all = [...new Map(packages).set(name, kept).values()].flatMap((one) => one.files);
      assertWithinLimits(
        all.length,
        sumBy(all, ({ base64 }) => Buffer.byteLength(base64, 'base64')),
      );
      writePackage(folder, kept);
      packages.set(name, kept);
      told.add(name);
      report({ kind: 'got', name, from, hasLicence: kept.files.some(({ path }) => isLicence(path)) });
    }
    if (!hasFolder(kept, source.subfolder))
      throw new Problem(
        `At ${version} it has no ${source.subfolder ? `folder ${source.subfolder}` : 'files'}.`,
      );
  }

  /** A learner may choose any version that the lesson has, so each needs what it calls. */
  function follow(): void {
    for (const { source, isMistake } of [...wishes])
      for (const held of versionsOf([...packages.values()], source)) {
        const key = `${packagePath(held)}//${source.subfolder} ${Boolean(isMistake)}`;
        if (opened.has(key) || !hasFolder(held, source.subfolder)) continue;
        opened.add(key);
        const { calls } = calledWith(held, source.subfolder, sandbox.engine);
        wishes.push(...calls.map((call) => ({ ...call, isMistake })));
      }
  }

  const isMeant = ({ at, isMistake = false }: Wish): boolean =>
    isMistake ||
    intended.some(({ file, finding }) => finding === 'module' && posix.normalize(file) === at?.file);

  /** With no version at all, a sandbox would say that there is no such module, and not what is really wrong. */
  async function bringAny(source: RemoteSource): Promise<void> {
    if (versionsOf([...packages.values()], source).length) return;
    const version = source.kind === 'git' ? DEFAULT_REF : await versionFor({ source });
    await bring({ ...source, subfolder: '' }, version);
  }

  for (let next = 0; next < wishes.length; follow()) {
    const failed: Wish[] = [];
    for (const wish of wishes.slice(next)) {
      next += 1;
      try {
        await bring(wish.source, await versionFor(wish));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        report({
          kind: 'failed',
          name: nameOf(wish),
          at: wish.at,
          reason: error.message,
          isMeant: isMeant(wish),
        });
        failed.push(wish);
      }
    }
    for (const { source } of failed.filter(isMeant)) await bringAny(source).catch(() => undefined);
  }
}
