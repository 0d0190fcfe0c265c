/** At image build: asks each named provider for its schema, and saves the reply with an index. */
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { serialize } from 'node:v8';
import protobuf from 'protobufjs/minimal.js';
import { FRAME_BYTES, framed, GET_IDENTITIES, GET_SCHEMA } from './grpc';
import { SCHEMAS } from './paths';
import { RealProvider } from './real-provider';
import type { SchemaIndex } from './schema';

const MIRROR = '/opt/tfgarden/mirror/registry.terraform.io/hashicorp';
/** The fields of tfplugin5.GetProviderSchema.Response that map a type to its schema. */
const TYPE_MAPS = { resources: 2, dataSources: 3, ephemerals: 8, lists: 9, actions: 11 };
const DIAGNOSTICS = 4;
/** What Terraform tells a plugin, so that it knows that it is not being run by hand. */
const PLUGIN_ENV = {
  TF_PLUGIN_MAGIC_COOKIE: 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2',
  PLUGIN_PROTOCOL_VERSIONS: '5',
};

export function indexOf(reply: Buffer): SchemaIndex {
  const fields: SchemaIndex['fields'] = [];
  const reader = protobuf.Reader.create(reply);
  while (reader.pos < reader.len) {
    const field = reader.uint32() >>> 3;
    const entry = protobuf.Reader.create(reader.bytes());
    if (field === DIAGNOSTICS) throw new Error('The provider gave a diagnostic with its schema.');
    if (Object.values(TYPE_MAPS).includes(field)) {
      // The tag of the entry's key, which comes first.
      entry.uint32();
      fields.push([reader.pos, entry.string()]);
    } else fields.push([reader.pos]);
  }
  return { fields };
}

async function bake(name: string, version: string): Promise<void> {
  const folder = `${MIRROR}/${name}/${version}/linux_amd64`;
  const program = `${folder}/${readdirSync(folder).find((file) => file.startsWith('terraform-provider-'))}`;
  const provider = new RealProvider({ program, folder: '/', env: { ...PLUGIN_ENV, GOGC: '400' } });
  const { body, trailers } = await provider.call(GET_SCHEMA, framed());
  const identities = await provider.call(GET_IDENTITIES, framed());
  await provider.call('/plugin.GRPCController/Shutdown', framed()).catch(() => undefined);
  await provider.ended;
  if (trailers['grpc-status'] !== '0')
    throw new Error(`${name} ${version} gave no schema: ${String(trailers['grpc-message'])}`);
  const reply = body.subarray(FRAME_BYTES);
  writeFileSync(`${SCHEMAS}/${name}-${version}.pb`, reply);
  writeFileSync(`${SCHEMAS}/${name}-${version}.json`, JSON.stringify(indexOf(reply)));
  writeFileSync(`${SCHEMAS}/${name}-${version}.identities`, serialize(identities));
}

export async function bakeAll(names: string[]): Promise<void> {
  mkdirSync(SCHEMAS, { recursive: true });
  await Promise.all(
    names.flatMap((name) => readdirSync(`${MIRROR}/${name}`).map((version) => bake(name, version))),
  );
}
