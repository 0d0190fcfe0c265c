import { GUEST } from '../../core/sandbox-paths';
import { type Changes, changesSchema } from '../../core/workbench/solution';
import type { Sandbox } from '../sandboxes/driver';
import { outputOf } from '../sandboxes/exec';
import { replyIn } from '../sandboxes/reply';

const MAX_REPLY_BYTES = 8 * 2 ** 20;

/** How two snapshots' `files` differ. Any sandbox will do: it is left as it was. */
export async function changesBetween(
  sandbox: Sandbox,
  before: Uint8Array,
  after: Uint8Array,
): Promise<Changes> {
  const output = await outputOf(sandbox, 'checker', [GUEST, 'changes', String(before.length)], {
    stdin: Buffer.concat([before, after]),
    maxOutputBytes: MAX_REPLY_BYTES,
  });
  return replyIn(changesSchema, output);
}
