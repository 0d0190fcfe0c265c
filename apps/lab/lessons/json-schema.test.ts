import { expect, test } from 'vitest';
import { z } from 'zod';
import { lessonSchema } from '../../core/lesson/schema';
import { translationSchema } from '../../core/lesson/translation-schema';

test.each([
  ['lesson', lessonSchema],
  ['translation', translationSchema],
])('the published JSON Schema is the %s schema; `vitest run -u` writes it anew', async (name, source) => {
  const schema = z.toJSONSchema(source, { io: 'input', target: 'draft-7', reused: 'ref' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    `../../../docs/${name}.schema.json`,
  );
});
