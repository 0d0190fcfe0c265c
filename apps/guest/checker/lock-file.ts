import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { attempt, difference } from 'es-toolkit';
import type { Engine } from '../../core/lesson/schema';
import { LOCK_FILE } from './learner-file';

const providersIn = (lock: string): string[] => lock.match(/(?<=^provider ")[^"]+/gm) ?? [];

function lockedProviders(folder: string): string[] {
  const path = `${folder}/${LOCK_FILE}`;
  // If it cannot be read, there is none or Terraform will say why.
  const [, lock] = attempt(() => statSync(path).isFile() && readFileSync(path, 'utf8'));
  return providersIn(lock || '');
}

/** The engines cannot read each other's lock files, so the one that last ran `init` here is the judge. */
export function lockedEngine(folder: string): Engine | undefined {
  return /^[^/]*(terraform|opentofu)/m.exec(lockedProviders(folder).join('\n'))?.[1] as Engine | undefined;
}

/** Puts the learner's lock file back if `init` has added a provider to it, and says whether it had. */
export function undoAdditions(folder: string, original: string): boolean {
  const grew = difference(lockedProviders(folder), providersIn(original)).length > 0;
  if (grew) writeFileSync(`${folder}/${LOCK_FILE}`, original);
  return grew;
}
