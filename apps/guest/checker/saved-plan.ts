/** A plan file is a zip that carries a copy of the code that it was made from. */
import { isEqual } from 'es-toolkit';
import { unzipSync } from 'fflate';
import { msg, type Text } from '../../core/messages/message';
import { moduleFiles, moduleMeaning, type SourceFile } from '../hcl/module';
import type { RootModule } from './root-module';

const MAX_SOURCE_BYTES = 2 ** 20;
const SOURCE = /^tfconfig\/m-([^/]*)\/([^/]+)$/;

function codeIn(planFile: Buffer): Map<string, SourceFile[]> | undefined {
  try {
    const entries = unzipSync(planFile, {
      filter: ({ name, originalSize }) => SOURCE.test(name) && originalSize <= MAX_SOURCE_BYTES,
    });
    const modules = new Map<string, SourceFile[]>();
    for (const [path, bytes] of Object.entries(entries)) {
      const [, key = '', name = ''] = SOURCE.exec(path) ?? [];
      modules.set(key, [...(modules.get(key) ?? []), { name, text: new TextDecoder().decode(bytes) }]);
    }
    return modules;
  } catch {
    return undefined;
  }
}

/** Why the file is not a plan of the present code, if it is not. Comments and layout do not count. */
export async function mismatchOf(planFile: Buffer, root: RootModule): Promise<Text | undefined> {
  const saved = codeIn(planFile);
  if (!saved?.size) return msg('actual.notPlan');
  for (const [key, folder] of await root.modules()) {
    if (!isEqual(moduleMeaning(saved.get(key) ?? []), moduleMeaning(moduleFiles(folder, root.engine)))) {
      return msg('actual.planOutdated');
    }
  }
  return undefined;
}
