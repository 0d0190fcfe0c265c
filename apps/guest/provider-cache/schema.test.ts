import { mapValues } from 'es-toolkit';
import fc from 'fast-check';
import protobuf from 'protobufjs';
import { expect, test } from 'vitest';
import { indexOf } from './bake';
import { trim, typesOf } from './schema';

const Response = protobuf
  .parse(
    `syntax = "proto3";
    message Text { string text = 1; }
    message Response {
      Text provider = 1;
      map<string, Text> resources = 2;
      map<string, Text> dataSources = 3;
      repeated Text diagnostics = 4;
      Text capabilities = 6;
      map<string, Text> functions = 7;
      map<string, Text> ephemerals = 8;
      map<string, Text> lists = 9;
      map<string, Text> actions = 11;
    }`,
  )
  .root.lookupType('Response');

const encode = (fields: object) => Buffer.from(Response.encode(fields).finish());
const name = fc.constantFrom('aws_vpc', 'aws_vpcs', 'aws_subnet', 'aws_region');
const schemas = fc.dictionary(
  name,
  fc.record({ text: fc.string({ minLength: 1, maxLength: 300, size: 'max' }) }),
);

test('a trimmed reply is what a provider with only those types would send', () => {
  const kinds = fc.record({
    resources: schemas,
    dataSources: schemas,
    ephemerals: schemas,
    lists: schemas,
    actions: schemas,
  });
  fc.assert(
    fc.property(kinds, schemas, fc.array(name), (all, functions, kept) => {
      const rest = { provider: { text: 'settings' }, capabilities: { text: 'optional' }, functions };
      const only = (types: object) =>
        Object.fromEntries(Object.entries(types).filter(([type]) => (kept as string[]).includes(type)));
      const reply = encode({ ...rest, ...all });
      const index = indexOf(reply);

      expect(typesOf(index)).toEqual(new Set(Object.values(all).flatMap(Object.keys)));
      expect(trim(reply, index, new Set(kept))).toEqual(encode({ ...rest, ...mapValues(all, only) }));
    }),
    { seed: 1 },
  );
});

test('a reply with a diagnostic is not saved', () => {
  expect(() => indexOf(encode({ diagnostics: [{ text: 'Broken' }] }))).toThrow('diagnostic');
});
