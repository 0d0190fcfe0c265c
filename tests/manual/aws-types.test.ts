import { expect, test } from 'vitest';
import table from '../../apps/core/stacks/terraform-1.15.types.json';
import { AREAS, codeOf, typesDeclaredIn } from '../support/type-fixtures';

const listed = (types: string[]) => types.map((type) => `- \`${type}\``).join('\n');

test('the table has the fixtures’ types; tests/slow/aws-types.test.ts plays them and writes it', () => {
  expect(table).toEqual(typesDeclaredIn(AREAS.map(codeOf).join('\n')));
});

test('the page lists the table; `-u` writes it anew', async () => {
  await expect(`# AWS types on terraform-1.15

A test applies each of these with aws 6 on [the stack](stacks.md), updates what can be updated, moves it to a new sandbox in a snapshot and destroys it. Every plan in between must be empty. Other types of the same services may work too, and \`tfgarden lint\` warns of them.

This page is generated. To add a type, use it in \`tests/fixtures/types\`, and run \`npm run test:slow -- aws-types -u\` and then \`npx vitest run --project=unit tests/manual -u\`.

## ${table.resources.length} resource types

${listed(table.resources)}

## ${table.dataSources.length} data sources

${listed(table.dataSources)}
`).toMatchFileSnapshot('../../docs/aws-types.md');
});
