/** What the gateway has served to Terraform's S3 backend, of which no copy is on disk. */
import type { IncomingMessage } from 'node:http';

export interface StateRead {
  /** `/BUCKET/KEY` */
  path: string;
  ageMs: number;
  /** Null for what is not a whole state in plain text. */
  types: string[] | null;
}

const ADDRESS = 'http://127.0.0.1:4566/_state-reads';
const PATIENCE_MS = 5000;

export async function stateReads(): Promise<StateRead[]> {
  // An import would load all of `fetch` too, at every start of the broker.
  const { get } = process.getBuiltinModule('node:http');
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    get(ADDRESS, { agent: false, signal: AbortSignal.timeout(PATIENCE_MS) }, resolve).on('error', reject);
  });
  return JSON.parse(String(Buffer.concat(await reply.toArray()))) as StateRead[];
}
