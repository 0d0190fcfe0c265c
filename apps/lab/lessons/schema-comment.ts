import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../host/installation';

/** A first line that gives completion in editors that use the YAML language server. */
export function schemaComment(kind: 'lesson' | 'translation'): string {
  return `# yaml-language-server: $schema=${pathToFileURL(join(packageRoot, 'docs', `${kind}.schema.json`)).href}\n`;
}
