/** Prints the command log alone, which costs far less than a capture. */
import { createReadStream, lstatSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { COMMAND_LOG } from '../../core/sandbox-paths';
import { parseCommandLog } from './command-log';

const MAX_BYTES = 2 ** 20;

export async function main(): Promise<void> {
  // The learner may have put anything in its place.
  const log = await Promise.resolve()
    .then(() => {
      const stats = lstatSync(COMMAND_LOG);
      const start = Math.max(0, stats.size - MAX_BYTES);
      return stats.isFile() ? text(createReadStream(COMMAND_LOG, { start, end: stats.size })) : '';
    })
    .catch(() => '');
  console.log(JSON.stringify(parseCommandLog(log)));
}
