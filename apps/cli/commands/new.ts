import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { id } from '../../core/fields/fields';
import { messageOf, Problem } from '../../core/problem';
import { packageRoot } from '../../lab/host/installation';
import { linkSchema } from '../../lab/lessons/editor-schema';

export function newLesson(slug: string): number {
  if (!id.safeParse(slug).success) {
    throw new Problem(
      `"${slug}" cannot be a slug. Use up to 64 lower-case letters, digits and single dashes, such as lost-state.`,
    );
  }
  try {
    mkdirSync(slug);
  } catch (error) {
    const exists = (error as NodeJS.ErrnoException).code === 'EEXIST';
    throw new Problem(
      exists
        ? `${slug} already exists here. Choose another slug.`
        : `Cannot make ${slug} (${messageOf(error)}).`,
    );
  }
  cpSync(join(packageRoot, 'apps', 'cli', 'template'), slug, { recursive: true });
  const file = join(slug, 'lesson.yaml');
  writeFileSync(file, linkSchema(slug, 'lesson') + readFileSync(file, 'utf8'));
  console.log(
    [
      `Wrote a working lesson into ${slug}. Edit ${file}, then:`,
      `tfgarden lint ${slug}`,
      `tfgarden test ${slug}`,
      `tfgarden serve --lessons ${slug} --watch`,
    ].join('\n  '),
  );
  return 0;
}
