/** `capture [BYTES]` prints what the learner's files are now: a line of JSON, then a tar of them. */
import { pipeline } from 'node:stream/promises';
import { sumBy } from 'es-toolkit';
import tar from 'tar-stream';
import type { CaptureHeader } from '../../core/guest-messages';
import { MAX_FILES_BYTES } from '../../core/guest-values';
import type { Message } from '../../core/messages/message';
import type { TimedCommand } from '../../core/rules/acts';
import { COMMAND_LOG } from '../../core/sandbox-paths';
import { busyNotice } from '../terraform-processes';
import { parseCommandLog } from './command-log';
import { fullFolder, isCutShort } from './damage';
import { fit, tooLarge } from './fit';
import { contentOf, Digest, type Entry, walk } from './walk';

export async function main([bytes]: string[] = []): Promise<void> {
  const limit = Number(bytes ?? MAX_FILES_BYTES);
  const fullBefore = fullFolder();
  const busyBefore = busyNotice();
  const listed: Entry[] = [];
  walk((entry) => listed.push(entry));
  const { kept, overflow } = fit(listed, limit);
  const paths = new Set(kept.keys());
  let spare = limit - sumBy([...kept.values()], (bytes) => bytes);
  let cutShort: string | undefined;
  let outgrown: Message | undefined;

  const archive = tar.pack();
  const digest = new Digest();
  let logged: TimedCommand[] = [];
  walk((entry) => {
    const { path, stats } = entry;
    const allowed = kept.get(path);
    if (allowed === undefined) return;
    const content = contentOf(entry);
    // A log that is still being written can have grown since it was listed, but not into another file's room.
    if (stats.isFile() && content.length > allowed + spare) {
      outgrown ??= tooLarge(path, content.length, limit);
      return;
    }
    if (stats.isFile()) spare -= content.length - allowed;
    // With the bits for its type, since tar-stream takes a mode of 0 for none given.
    const header = { name: path.slice(1), mode: stats.mode & ~0o7000, mtime: stats.mtime };
    if (stats.isFile()) archive.entry(header, content);
    else if (stats.isDirectory()) archive.entry({ ...header, type: 'directory' });
    else archive.entry({ ...header, type: 'symlink', linkname: content.toString() });
    digest.add(entry, content);
    if (stats.isFile() && isCutShort(path, content, paths)) cutShort ??= path.slice(0, 300);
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
