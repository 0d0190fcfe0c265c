import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { blockAddress, type ResourceChange } from '../terraform-json';
import { inspectionSchema, LIMITS, NO_INSPECTION } from './comparison';
import { plannedRows } from './comparison-planned';
import { arranged, type Code } from './comparison-rows';
import { differOnlyInSpelling, excerptOf, piecesOf } from './comparison-strings';
import { unplannedRows } from './comparison-unplanned';

const SEEDED = { seed: 7, numRuns: 200 };
const NO_CODE: Code = { resources: new Map(), removed: new Map(), complete: true, rearranges: false };

type Change = Partial<ResourceChange['change']>;
const resource = (change: Change, more: Partial<ResourceChange> = {}): ResourceChange => ({
  address: 'aws_thing.a',
  mode: 'managed',
  type: 'aws_thing',
  change: { actions: ['update'], ...change },
  ...more,
});
const rowOf = (change: Change, drift?: Change) =>
  plannedRows(
    { resource_changes: [resource(change)], resource_drift: drift && [resource(drift)] },
    NO_CODE,
  )[0];
const pathsOf = (change: Change) => rowOf(change).attributes.map(({ path }) => path);

describe('strings', () => {
  const marked = (text: string, other: string) =>
    piecesOf(text, other)?.flatMap((piece) => (piece.differs ? [piece.text] : []));

  test.each([
    ['{"a":"\\u003cb"}', '{"a":"<b"}', ['\\u003c'], ['<']],
    ['a\tb', 'a b', ['\t'], [' ']],
    ['a\r\nb', 'a\nb', ['\r'], ['']],
    ['key\n', 'key', ['\n'], ['']],
    ['a\u00a0b', 'a b', ['\u00a0'], [' ']],
    ['a\u200bb', 'ab', ['\u200b'], ['']],
    ['a\\/b', 'a/b', ['\\/'], ['/']],
  ])('%j against %j', (one, other, inOne, inOther) => {
    expect(differOnlyInSpelling(one, other)).toBe(true);
    expect([marked(one, other), marked(other, one)]).toEqual([inOne, inOther]);
  });

  test('another letter is no matter of spelling', () => {
    expect(differOnlyInSpelling('a \\u003c', 'a >')).toBe(false);
  });

  test('the pieces make up the text, and the unmarked ones are common to both', () => {
    const text = fc.string({
      unit: fc.constantFrom('a', ' ', '\n', '<', '\\u003c', '\\', '🌱'),
      maxLength: 15,
    });
    const common = (one: string, other: string) => piecesOf(one, other)?.filter(({ differs }) => !differs);
    fc.assert(
      fc.property(text, text, (one, other) => {
        expect(
          piecesOf(one, other)
            ?.map((piece) => piece.text)
            .join(''),
        ).toBe(one);
        expect(common(one, other)).toEqual(common(other, one));
      }),
      SEEDED,
    );
  });

  test('a difference far into a long string stays in sight', () => {
    const long = 'x'.repeat(5000);
    expect(marked(`${long} ${long}`, long + long)).toEqual([' ']);
    expect(excerptOf(`${long}old`, [`${long}new`])).toMatch(/^…x+old$/);
  });
});

describe('attributes', () => {
  test('paths lead through blocks and maps', () => {
    const value = (to: string) => ({ target: [{ input: to, same: 1 }], tags: { 'a.b': to } });
    expect(pathsOf({ before: value('x'), after: value('y') })).toEqual(['tags["a.b"]', 'target[0].input']);
  });

  test('an item added to a set does not make the others differ, but a new order does show', () => {
    const rules = (...ports: number[]) => ({ rule: ports.map((port) => ({ port })) });
    expect(rowOf({ before: rules(80, 443), after: rules(22, 80, 443) }).attributes).toMatchObject([
      { path: 'rule[0].port', code: { text: '22' }, cloud: { kind: 'absent' } },
    ]);
    expect(pathsOf({ before: rules(80, 443), after: rules(443, 80) })).toHaveLength(2);
  });

  test('a refresh that turns null into an empty value is no drift', () => {
    const read = { tags: {}, note: '', on: false };
    const drift = { before: { tags: null, note: null, on: null }, after: read };
    expect(rowOf({ actions: ['no-op'], before: read, after: read }, drift)).toMatchObject({
      findings: [],
      attributes: [],
    });
  });

  test('but it shows when it is all that an update changes', () => {
    expect(pathsOf({ before: { note: null }, after: { note: '' } })).toEqual(['note']);
  });

  test('what forces a replacement comes first, even if it is not yet known', () => {
    const row = rowOf({
      actions: ['create', 'delete'],
      before: { a: 1, zone: 'x' },
      after: { a: 2 },
      after_unknown: { zone: true },
      replace_paths: [['zone']],
    });
    expect(row).toMatchObject({ action: 'create-first', replacedBy: ['zone'], codeDiffers: true });
    expect(row.attributes[0]).toMatchObject({
      path: 'zone',
      code: { kind: 'unknown' },
      forcesReplacement: true,
    });
  });

  test('undoing drift is not a change in the code, whatever it leaves unknown', () => {
    const cloud = { size: 2, version: 2 };
    const change = { before: cloud, after: { size: 1 }, after_unknown: { version: true } };
    expect(rowOf(change, { before: { size: 1, version: 1 }, after: cloud })).toMatchObject({
      codeDiffers: false,
      cloudDiffers: true,
    });
  });
});

describe('secrets', () => {
  test('a mark on either side hides the whole value on both, keys and all', () => {
    const secret = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('hush', 'hush ', 'hush2', 987654),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(fc.constantFrom('hush_a', 'hush_b'), tie('value'), { noNullPrototype: true }),
      ),
    })).value as fc.Arbitrary<string>;
    fc.assert(
      fc.property(
        secret,
        secret,
        fc.constantFrom('before_sensitive', 'after_sensitive'),
        (old, next, side) => {
          const row = rowOf({
            before: { block: [{ key: old }] },
            after: { block: [{ key: next }] },
            [side]: { block: [{ key: true }] },
            replace_paths: [['block', 0, 'key', 'hush_a']],
          });
          expect(JSON.stringify(row)).not.toMatch(/hush|987654/);
        },
      ),
      SEEDED,
    );
  });

  test('a copy that the provider makes without the mark is hidden too', () => {
    const row = rowOf({
      actions: ['delete'],
      before: {
        input: 4711,
        output: 4711,
        password: 'long enough',
        url: 'db://me:long enough@db',
        name: 'db',
      },
      before_sensitive: { input: true, password: true },
    });
    expect(row.attributes.filter(({ state }) => state.kind !== 'sensitive')).toMatchObject([
      { path: 'name' },
    ]);
  });

  test('with no plan, the code is quoted only where the state shows that it is no secret', () => {
    const given = { name: '"a"', password: '"hush"', pasword: '"hush"' };
    const resources = new Map([['aws_thing.a', { place: { path: '/main.tf', line: 1 }, arguments: given }]]);
    const stored = {
      ...resource({}),
      values: { name: 'a', password: 'old' },
      sensitive_values: { password: true },
    };
    const [row] = unplannedRows(
      { values: { root_module: { resources: [stored] } } },
      { ...NO_CODE, resources },
    );
    expect(row?.attributes.map(({ code }) => code)).toEqual([
      { kind: 'expression', text: '"a"' },
      { kind: 'sensitive' },
    ]);
  });
});

describe('rows', () => {
  test('what is gone from both the code and the cloud is only dropped from the state', () => {
    const drift = resource({ actions: ['delete'], before: { id: 'a' }, after: null });
    expect(plannedRows({ resource_drift: [drift] }, NO_CODE)).toMatchObject([
      { findings: ['gone', 'removed'], action: 'none', code: 'absent', state: 'present', cloud: 'absent' },
    ]);
  });

  test('a deposed object has a row of its own, and a data source has none', () => {
    const changes = [
      resource({ actions: ['no-op'], before: {}, after: {} }),
      resource({ actions: ['delete'], before: {} }, { deposed: '00000001' }),
      resource({ actions: ['read'], after: {} }, { mode: 'data', address: 'data.aws_thing.a' }),
    ];
    expect(plannedRows({ resource_changes: changes }, NO_CODE).map(({ findings }) => findings)).toEqual([
      [],
      ['deposed'],
    ]);
  });

  test('an instance leads to its block, whatever its key', () => {
    expect(blockAddress('module.a["x].\\"y"].aws_thing.b[3]')).toBe('module.a.aws_thing.b');
  });

  test('a huge plan is cut to what the server accepts, and says how much is left out', () => {
    const after = Object.fromEntries(Array.from({ length: 45 }, (_, at) => [`a${at}`, 'x'.repeat(700)]));
    const changes = Array.from({ length: LIMITS.rows + 3 }, (_, at) =>
      resource({ actions: ['create'], after }, { address: `aws_thing.a["${at}${'k'.repeat(400)}"]` }),
    );
    const cut = inspectionSchema.parse({
      ...NO_INSPECTION,
      ...arranged(plannedRows({ resource_changes: changes }, NO_CODE)),
    });
    expect([cut.rowsLeftOut, cut.rows[0]?.attributesLeftOut]).toEqual([3, 5]);
    expect(JSON.stringify(cut).length).toBeLessThan(700_000);
  });
});
