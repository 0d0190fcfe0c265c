import { expect, test } from 'vitest';
import { lessonSchema } from '../../apps/core/lesson/schema';
import { translationSchema } from '../../apps/core/lesson/translation-schema';
import { api } from './api';
import { commands } from './commands';
import { jsonSchema, lessonSettings, undescribed } from './lesson-settings';
import { limits } from './limits';

const INTRODUCTION = `# Reference

This page is generated from the source. To renew it, run \`npx vitest run --project=unit tests/manual -u\`. The [glossary](glossary.md) explains its terms.
`;

test('the reference says what the source does; `-u` writes it anew', async () => {
  const page = [INTRODUCTION, lessonSettings(), await commands(), limits(), api()].join('\n');
  await expect(page).toMatchFileSnapshot('../../docs/reference.md');
});

test('every setting has a description, for the reference and for editors', () => {
  expect([lessonSchema, translationSchema].flatMap((schema) => undescribed(jsonSchema(schema)))).toEqual([]);
});
