/** Chooses what to leave out of files that are too many or too large, so that work can still be saved. */
import { dirname } from 'node:path';
import { countBy, maxBy, partition, sortBy, sumBy } from 'es-toolkit';
import { MAX_FILES_COUNT } from '../../core/guest-values';
import { type Message, msg } from '../../core/messages/message';
import { PROJECT } from '../../core/sandbox-paths';
import type { Entry } from './walk';

const CODE_OR_STATE = /\.(tf|tofu|tfvars|tfstate|hcl)(\.json)?$/;
const CROWD = 100;

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MB`;
const sizeOf = ({ stats }: Entry): number => (stats.isFile() ? stats.size : 0);

export function tooLarge(path: string, size: number, limit: number): Message {
  return msg('files.tooLarge', { limit: megabytes(limit), path: path.slice(0, 300), size: megabytes(size) });
}

function fullest(entries: Entry[]): [folder: string, count: number] {
  return (
    maxBy(Object.entries(countBy(entries, ({ path }) => dirname(path))), ([, count]) => count) ?? ['', 0]
  );
}

function overflowOf(all: Entry[], limit: number): Message | undefined {
  if (all.length > MAX_FILES_COUNT) {
    const [folder, count] = fullest(all);
    return msg('files.tooMany', { limit: MAX_FILES_COUNT, count, folder: folder.slice(0, 300) });
  }
  const largest = maxBy(all, sizeOf);
  return largest && sumBy(all, sizeOf) > limit ? tooLarge(largest.path, sizeOf(largest), limit) : undefined;
}

function withoutCrowds(entries: Entry[], room: number): Entry[] {
  let left = entries;
  while (left.length > room) {
    const [folder, count] = fullest(left);
    if (count <= CROWD) break;
    const others = left.filter(({ path, stats }) => stats.isDirectory() || dirname(path) !== folder);
    left =
      left.length - others.length > CROWD
        ? others
        : left.filter(({ path }) => !path.startsWith(`${folder}/`));
  }
  return left;
}

/** The project's code and state with their folders, then the rest of the project, then all else. */
function byWorth(all: Entry[]): Entry[][] {
  const [project, outside] = partition(all, ({ path }) => `${path}/`.startsWith(`${PROJECT}/`));
  const first = new Set([PROJECT]);
  for (const { path } of project)
    if (CODE_OR_STATE.test(path) && !path.includes('/.terraform/'))
      for (let at = path; !first.has(at); at = dirname(at)) first.add(at);
  return [...partition(project, ({ path }) => first.has(path)), outside];
}

/** `kept` has the bytes that each path takes. Of equal worth, the fullest folders and the largest files go first. */
export function fit(all: Entry[], limit: number): { kept: Map<string, number>; overflow?: Message } {
  const kept = new Map<string, number>();
  let bytes = limit;
  for (const [rank, entries] of byWorth(all).entries()) {
    const room = MAX_FILES_COUNT - kept.size;
    const few = (rank === 0 ? entries : withoutCrowds(entries, room)).slice(0, room);
    for (const entry of sortBy(few, [sizeOf])) {
      if (sizeOf(entry) > bytes) break;
      bytes -= sizeOf(entry);
      kept.set(entry.path, sizeOf(entry));
    }
  }
  return { kept, overflow: overflowOf(all, limit) };
}
