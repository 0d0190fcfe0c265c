/** A plan file is a zip that carries a copy of the code that it was made from. */
import { attempt, isEqual } from 'es-toolkit';
import { unzipSync } from 'fflate';
import { msg, type Text } from '../../core/messages/message';
import { moduleFiles, moduleMeaning, type SourceFile } from '../hcl/module';
import type { RootModule } from './root-module';

const MAX_SOURCE_BYTES = 2 ** 20;
const SOURCE = /^tfconfig\/m-([^/]*)\/([^/]+)$/;

/** Each file with the key of its module. Throws unless it is a zip. */
function codeIn(planFile: Buffer): (SourceFile & { module: string })[] {
  const entries = unzipSync(planFile, {
    filter: ({ name, originalSize }) => SOURCE.test(name) && originalSize <= MAX_SOURCE_BYTES,
  });
  return Object.entries(entries).map(([path, bytes]) => {
    const [, module = '', name = ''] = SOURCE.exec(path) ?? [];
    return { module, name, text: new TextDecoder().decode(bytes) };
  });
}

/** Why the file is not a plan of the present code, if it is not. Comments and layout do not count. */
export async function mismatchOf(planFile: Buffer, root: RootModule): Promise<Text | undefined> {
  const [, saved] = attempt(() => codeIn(planFile));
  if (!saved?.length) return msg('actual.notPlan');
  for (const [key, folder] of await root.modules()) {
    const planned = moduleMeaning(saved.filter(({ module }) => module === key));
    if (!isEqual(planned, moduleMeaning(moduleFiles(folder, root.engine)))) return msg('actual.planOutdated');
  }
  return undefined;
}
