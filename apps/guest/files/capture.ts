/** `capture [BYTES]` prints what the learner's files are now: a line of JSON, then a tar of them. */
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { countBy, maxBy, sumBy } from 'es-toolkit';
import tar from 'tar-stream';
import type { CaptureHeader } from '../../core/guest-messages';
import { MAX_FILES_BYTES, MAX_FILES_COUNT } from '../../core/guest-values';
import { type Message, msg } from '../../core/messages/message';
import type { TimedCommand } from '../../core/rules/acts';
import { COMMAND_LOG } from '../../core/sandbox-paths';
import { busyNotice } from '../terraform-processes';
import { parseCommandLog } from './command-log';
import { fullFolder, isCutShort } from './damage';
import { contentOf, Digest, type Entry, walk } from './walk';

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MB`;

function tooLarge(path: string, size: number, limit: number): Message {
  return msg('files.tooLarge', { limit: megabytes(limit), path: path.slice(0, 300), size: megabytes(size) });
}

/** Leaves out the fullest folders and the largest files until the rest fits, so that work can still be saved. */
function fit(all: Entry[], limit: number): { kept: Set<string>; overflow?: Message } {
  let entries = all;
  let overflow: Message | undefined;
  while (entries.length > MAX_FILES_COUNT) {
    const counts = Object.entries(countBy(entries, ({ path }) => dirname(path)));
    const [folder = '', count = 0] = maxBy(counts, ([, inside]) => inside) ?? [];
    overflow ??= msg('files.tooMany', { limit: MAX_FILES_COUNT, count, folder: folder.slice(0, 300) });
    entries =
      count > 100
        ? entries.filter(({ path }) => !path.startsWith(`${folder}/`))
        : entries.slice(0, MAX_FILES_COUNT);
  }
  const kept = new Set(entries.map(({ path }) => path));
  const files = entries.filter(({ stats }) => stats.isFile()).sort((a, b) => b.stats.size - a.stats.size);
  let total = sumBy(files, ({ stats }) => stats.size);
  for (const { path, stats } of files) {
    if (total <= limit) break;
    overflow ??= tooLarge(path, stats.size, limit);
    kept.delete(path);
    total -= stats.size;
  }
  return { kept, overflow };
}

export async function main([bytes]: string[] = []): Promise<void> {
  const limit = Number(bytes ?? MAX_FILES_BYTES);
  const fullBefore = fullFolder();
  const busyBefore = busyNotice();
  const listed: Entry[] = [];
  walk((entry) => listed.push(entry));
  const { kept, overflow } = fit(listed, limit);
  let room = limit;
  let cutShort: string | undefined;
  let outgrown: Message | undefined;

  const archive = tar.pack();
  const digest = new Digest();
  let logged: TimedCommand[] = [];
  walk((entry) => {
    const { path, stats } = entry;
    if (!kept.has(path)) return;
    const content = contentOf(entry);
    // A log that is still being written can have grown since it was listed.
    if (stats.isFile() && content.length > room) {
      outgrown ??= tooLarge(path, content.length, limit);
      return;
    }
    if (stats.isFile()) room -= content.length;
    // With the bits for its type, since tar-stream takes a mode of 0 for none given.
    const header = { name: path.slice(1), mode: stats.mode & ~0o7000, mtime: stats.mtime };
    if (stats.isFile()) archive.entry(header, content);
    else if (stats.isDirectory()) archive.entry({ ...header, type: 'directory' });
    else archive.entry({ ...header, type: 'symlink', linkname: content.toString() });
    digest.add(entry, content);
    if (stats.isFile() && isCutShort(path, content, kept)) cutShort ??= path.slice(0, 300);
    if (path === COMMAND_LOG) logged = parseCommandLog(content.toString());
  });
  archive.finalize();

  const header: CaptureHeader = {
    busy: busyBefore ?? busyNotice(),
    digest: digest.hex(),
    commands: logged.map(({ command }) => command),
    startedAt: logged.map(({ startedAt }) => startedAt),
    overflow: overflow ?? outgrown,
    full: fullBefore ?? fullFolder(),
    cutShort,
  };
  process.stdout.write(`${JSON.stringify(header)}\n`);
  await pipeline(archive, process.stdout);
}
