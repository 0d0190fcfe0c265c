/**
 * To validate its own block, a provider first checks every schema that it has, which takes a third of a
 * small plan. The reply depends only on the block and the environment, so it is kept, and outlives the broker.
 */
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { FRAME_BYTES, type Reply, success } from './grpc';
import { REPLIES } from './paths';
import { identityOf, type Launch } from './real-provider';

export const CHECK_SETTINGS = '/tfplugin5.Provider/PrepareProviderConfig';
const MAX_REPLIES = 64;

export async function checkSettingsOnce(
  launch: Launch,
  request: Buffer,
  ask: () => Promise<Reply>,
): Promise<Reply> {
  const file = `${REPLIES}/${createHash('sha256').update(identityOf(launch)).update(request).digest('hex')}`;
  try {
    return success(readFileSync(file));
  } catch {
    // It is new.
  }
  const reply = await ask();
  if (reply.trailers['grpc-status'] !== '0') return reply;
  try {
    mkdirSync(REPLIES, { recursive: true });
    for (const name of readdirSync(REPLIES).slice(MAX_REPLIES)) rmSync(`${REPLIES}/${name}`);
    writeFileSync(`${file}.new`, reply.body.subarray(FRAME_BYTES));
    renameSync(`${file}.new`, file);
  } catch {
    // A full disk must not fail the command.
  }
  return reply;
}
