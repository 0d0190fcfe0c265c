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
  fc.assert(
    fc.property(schemas, schemas, schemas, fc.array(name), (resources, dataSources, functions, kept) => {
      const rest = { provider: { text: 'settings' }, capabilities: { text: 'optional' }, functions };
      const only = (all: object) =>
        Object.fromEntries(Object.entries(all).filter(([type]) => (kept as string[]).includes(type)));
      const reply = encode({ ...rest, resources, dataSources });
      const index = indexOf(reply);

      expect(typesOf(index)).toEqual(new Set(Object.keys({ ...resources, ...dataSources })));
      expect(trim(reply, index, new Set(kept))).toEqual(
        encode({ ...rest, resources: only(resources), dataSources: only(dataSources) }),
      );
    }),
    { seed: 1 },
  );
});

test('a reply with a diagnostic is not saved', () => {
  expect(() => indexOf(encode({ diagnostics: [{ text: 'Broken' }] }))).toThrow('diagnostic');
});
