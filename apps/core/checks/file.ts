import { compare, type Reading } from '../evidence/compare';
import { type FileContent, queried } from '../evidence/documents';
import type { Json } from '../json';
import { msg } from '../messages/message';
import { type CheckKind, type FactOf, withFields } from './kind';

const schemas = withFields(({ z, COMPARISONS, comparisons, learnerPath, needs, query }) => {
  const fileReading = {
    path: learnerPath.describe('Relative to the project folder, or under the home folder or `/tmp`.'),
    query: query.optional(),
  };

  const check = z
    .strictObject({ ...fileReading, ...comparisons })
    .superRefine(needs(['query'], COMPARISONS))
    .describe('A file exists and, colour codes aside, says something.');
  const fact = z.strictObject(fileReading).optional().describe('What a file holds.');
  return { check, fact };
});

function readFile({ path, query }: FactOf<typeof schemas>, content: FileContent): Reading {
  if ('missing' in content) return { subject: path, ...content };
  if (!query) return { subject: path, value: content.text };
  return queried(msg('subject.valueIn', { path }), () => JSON.parse(content.text) as Json, query);
}

export const file: CheckKind<typeof schemas> = {
  schemas,
  needs: () => ({}),
  judge: async (check, observer) => compare(readFile(check, await observer.file(check.path)), check),
  read: async (source, observer) => [readFile(source, await observer.file(source.path))],
};
