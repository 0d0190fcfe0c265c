import { expect, test } from 'vitest';
import { z } from 'zod';
import { lessonSchema } from '../../core/lesson/schema';

test('the published JSON Schema is the lesson schema; `vitest run -u` writes it anew', async () => {
  const schema = z.toJSONSchema(lessonSchema, { io: 'input', target: 'draft-7', reused: 'ref' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    '../../../docs/lesson.schema.json',
  );
});
