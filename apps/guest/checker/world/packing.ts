/** A world leaves the sandbox as text that the server need not open. */
import { gunzipSync, gzipSync } from 'node:zlib';
import type { PackedWorld } from '../../../core/guest-messages';
import type { World } from '../../../core/rules/world';

export function packed(world: World): PackedWorld {
  return gzipSync(JSON.stringify(world)).toString('base64');
}

export function unpacked(text: PackedWorld): World {
  return JSON.parse(gunzipSync(Buffer.from(text, 'base64')).toString()) as World;
}
