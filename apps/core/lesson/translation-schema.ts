/** A translation has the lesson's shape, with only its text and the names that say where the text goes. */
import { z } from 'zod';
import { id, text } from '../fields/fields';

const translated = text.optional().describe('In place of the lesson’s text.');
const sameId = id.describe('As in lesson.yaml.');

function listOf<Shape extends z.ZodRawShape>(
  shape: Shape,
  description = 'Matched by id, in any order.',
): z.ZodOptional<z.ZodArray<z.ZodObject<Shape, z.core.$strict>>> {
  return z.array(z.strictObject(shape)).optional().describe(description);
}

const checkTexts = { id: sameId, goal: translated, message: translated };

const question = z.strictObject({
  prompt: translated,
  choices: listOf({ id: sameId, text: translated, feedback: translated }),
  correct: z
    .array(text)
    .min(1)
    .optional()
    .describe('Short answers in this language, which pass beside the lesson’s own. Not for choices.'),
});

export const translationSchema = z.strictObject({
  format: z.literal(1, 'This version of tfgarden reads format 1').optional().describe('Always `1`.'),
  language: text.optional().describe('The tag in the file’s name, if you like to repeat it.'),
  title: translated,
  summary: translated,
  topic: translated,
  story: translated,
  guards: listOf(checkTexts),
  steps: listOf({
    id: sameId,
    title: translated,
    body: translated,
    hints: listOf({ id: sameId, text: translated }),
    checks: listOf({
      ...checkTexts,
      question: question.optional().describe('The question’s text.'),
      trial: z
        .strictObject({ checks: listOf(checkTexts) })
        .optional()
        .describe('The text of the trial’s checks.'),
    }),
    success: translated,
  }),
  recap: z
    .strictObject({
      text: translated,
      commands: listOf(
        { command: text.describe('As in lesson.yaml.'), purpose: translated },
        'Matched by command.',
      ),
      concepts: listOf({ name: translated, text: translated }, 'In the lesson’s order.'),
    })
    .optional()
    .describe('The recap’s text.'),
  reading: listOf({ url: text.describe('As in lesson.yaml.'), title: translated }, 'Matched by url.'),
  stamps: z
    .record(z.string(), text)
    .optional()
    .describe('Which wording each text was translated from. `tfgarden translate` writes them.'),
});

export type Translation = z.infer<typeof translationSchema>;
