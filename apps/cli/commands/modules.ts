/** Downloads the modules that a lesson calls. It is the only command that reaches a registry. */
import { join } from 'node:path';
import semver from 'semver';
import { PUBLIC_REGISTRIES, remoteSource } from '../../core/modules/source';
import { Problem } from '../../core/problem';
import { findLesson, loadBundle } from '../../lab/lessons/load';
import { MODULES_FOLDER } from '../../lab/lessons/module-packages';
import { folderSupplier, type Named } from '../../lab/modules/folders';
import { gatherModules, type Outcome, type Wish } from '../../lab/modules/gather';
import { onlineSupplier } from '../../lab/modules/online';

const CLAUSE = /^\s*(~>|[!<>]?=|[<>])?\s*v?\d+(\.\d+){0,2}(-[\w.]+)?\s*$/;

/** `ADDRESS@CONSTRAINT`, or a git source as it is written in code. */
function wishFor(text: string): Wish {
  const [, address = '', constraint] = /^([^@]*)(?:@(.*))?$/s.exec(text) ?? [];
  const listed = remoteSource(address);
  const source = listed?.kind === 'registry' ? listed : remoteSource(text);
  if (!source)
    throw new Problem(
      `"${text}" is not a module. Give one such as terraform-aws-modules/vpc/aws@5.21.0 or 'github.com/acme/network?ref=v2.0.0'.`,
    );
  if (source.kind === 'git') return { source };
  if (constraint?.split(',').some((clause) => !CLAUSE.test(clause)))
    throw new Problem(
      `"${constraint}" is not a version or a constraint. Give one such as 5.21.0 or '~> 5.0'.`,
    );
  return { source, constraint };
}

function onlyOf([wish, ...others]: Wish[]): Named | undefined {
  if (!wish || others.length) return undefined;
  const { source, constraint } = wish;
  return { source, version: source.kind === 'git' ? source.ref : (semver.valid(constraint) ?? undefined) };
}

function registryAt(text: string): URL {
  const written = text.includes('://') ? text : `https://${text}`;
  if (URL.canParse(written) && /^https?:/.test(written)) return new URL(written);
  throw new Problem(`"${text}" is not a registry’s address. Give one such as https://registry.example.org.`);
}

function lineFor(outcome: Outcome, folder: string): string {
  if (outcome.kind === 'failed') {
    const { at, name, reason, isMeant } = outcome;
    const place = at ? `${join(folder, 'files', at.file)}:${at.line}: ` : '';
    return `${place}Could not get ${name}${isMeant ? ', which the lesson may intend' : ''}. ${reason}`;
  }
  const path = `${MODULES_FOLDER}/${outcome.name}`;
  if (outcome.kind === 'had') return `${path} is there already.`;
  const caution = outcome.hasLicence ? '' : ' It has no licence file, so make sure that you may pass it on.';
  return `Wrote ${path}, from ${outcome.from}.${caution}`;
}

export async function modules(
  name: string,
  further: string[],
  options: { from?: string[]; registry?: string; lessons?: string },
): Promise<number> {
  const named = further.map(wishFor);
  const folder = findLesson(name, options.lessons);
  const bundle = loadBundle(folder);
  const supplier = options.from
    ? await folderSupplier(options.from, onlyOf(named))
    : onlineSupplier(registryAt(options.registry ?? PUBLIC_REGISTRIES[bundle.lesson.sandbox.engine]));
  const outcomes: Outcome[] = [];
  const report = (outcome: Outcome): void => {
    outcomes.push(outcome);
    // A registry's or a repository's words must not drive the terminal.
    const line = lineFor(outcome, folder).replaceAll(/[^\P{Cc}\n]/gu, ' ');
    (outcome.kind === 'failed' ? console.error : console.log)(line);
  };
  await gatherModules({ folder, bundle, named, supplier, report });
  if (outcomes.length === 0) console.log(`${bundle.slug} calls no registry or git module.`);
  return outcomes.some((outcome) => outcome.kind === 'failed' && !outcome.isMeant) ? 1 : 0;
}
