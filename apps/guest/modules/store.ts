/** The lesson's modules, which the server puts in the scratch folder with one archive for each version. */
import { readdirSync } from 'node:fs';
import { packageAt, type PackageId } from '../../core/modules/package';
import { MODULES } from '../../core/sandbox-paths';

export interface Stored extends PackageId {
  archive: string;
}

export function storedPackages(): Stored[] {
  return readdirSync(MODULES, { recursive: true, encoding: 'utf8' }).flatMap((path) => {
    const id = path.endsWith('.tar.gz') && packageAt(path.slice(0, -'.tar.gz'.length));
    return id ? { ...id, archive: `${MODULES}/${path}` } : [];
  });
}
