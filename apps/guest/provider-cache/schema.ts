/** A provider's reply to the schema call, and the same reply with only some of its types. */
import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { memoize } from 'es-toolkit';
import type { Reply } from './grpc';
import { SCHEMAS } from './paths';

export interface SchemaIndex {
  /** Each field of the reply in order: where it ends, and the type that it describes, if any. */
  fields: [end: number, type?: string][];
}

export function typesOf({ fields }: SchemaIndex): Set<string> {
  return new Set(fields.flatMap(([, type]) => type ?? []));
}

/** A protobuf message is its fields one after another, so any of them can be left out. */
export function trim(reply: Buffer, { fields }: SchemaIndex, keep: Set<string>): Buffer {
  return Buffer.concat(
    fields.flatMap(([end, type], at) =>
      type === undefined || keep.has(type) ? [reply.subarray(fields[at - 1]?.[0] ?? 0, end)] : [],
    ),
  );
}

export interface Schema {
  reply: Buffer;
  index: SchemaIndex;
  types: Set<string>;
}

/** As the provider gave it, which for an older one is that it has no such call. */
export function bakedIdentities(provider: string): Reply {
  return deserialize(readFileSync(`${SCHEMAS}/${provider}.identities`)) as Reply;
}

/** `provider` is a name and a version, such as `aws-5.70.0`. */
export const bakedSchema = memoize((provider: string): Schema => {
  const index = JSON.parse(readFileSync(`${SCHEMAS}/${provider}.json`, 'utf8')) as SchemaIndex;
  return { reply: readFileSync(`${SCHEMAS}/${provider}.pb`), index, types: typesOf(index) };
});
