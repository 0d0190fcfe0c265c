/**
 * To validate its own block, a provider first checks every schema that it has, which takes a third of a
 * small plan. The reply depends only on the block and the environment, so it is kept, and outlives the broker.
 */
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { attempt } from 'es-toolkit';
import protobuf from 'protobufjs/minimal.js';
import { FRAME_BYTES, type Reply, success } from './grpc';
import { REPLIES } from './paths';
import { identityOf, type Launch } from './real-provider';

export const CHECK_SETTINGS = '/tfplugin5.Provider/PrepareProviderConfig';
const MAX_REPLIES = 64;

/** The field of tfplugin5.Configure.Request that holds the block. Another differs between a plan and its apply. */
const CONFIG = 2;

/** The `provider` block in a request to configure. */
export function settingsIn(request: Buffer): Buffer {
  const reader = protobuf.Reader.create(request.subarray(FRAME_BYTES));
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    if (tag >>> 3 === CONFIG) return Buffer.from(reader.bytes());
    reader.skipType(tag & 7);
  }
  return request;
}

export async function checkSettingsOnce(
  launch: Launch,
  request: Buffer,
  ask: () => Promise<Reply>,
): Promise<Reply> {
  const file = `${REPLIES}/${createHash('sha256').update(identityOf(launch)).update(request).digest('hex')}`;
  const [, kept] = attempt(() => readFileSync(file));
  if (kept) return success(kept);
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
