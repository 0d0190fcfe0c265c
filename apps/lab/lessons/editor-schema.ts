import { readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { packageRoot } from '../host/installation';

/**
 * Gives a first line for completion in editors that use the YAML language server. So that the line
 * also holds on a colleague's machine, a lesson outside this package gets its own copy of the schema.
 */
export function linkSchema(folder: string, kind: 'lesson' | 'translation'): string {
  const name = `${kind}.schema.json`;
  const published = join(packageRoot, 'docs', name);
  const lesson = realpathSync(folder);
  const isInPackage = lesson.startsWith(packageRoot + sep);
  if (!isInPackage) writeFileSync(join(lesson, name), readFileSync(published));
  return `# yaml-language-server: $schema=${isInPackage ? relative(lesson, published) : `./${name}`}\n`;
}
