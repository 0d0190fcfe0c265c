import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { uniq } from 'es-toolkit';
import type { ProvedTypes } from '../../apps/core/stacks/proved-types';

const FOLDER = 'tests/fixtures/types';

/** Each is a root module but for its provider, and changes its resources in place when `updated` is true. */
export const AREAS = readdirSync(FOLDER).sort();

export const codeOf = (area: string): string =>
  readdirSync(join(FOLDER, area))
    .filter((name) => name.endsWith('.tf'))
    .map((name) => readFileSync(join(FOLDER, area, name), 'utf8'))
    .join('\n');

export function tableOf(blocks: { isData: boolean; type: string }[]): ProvedTypes {
  const types = (isData: boolean) =>
    uniq(
      blocks.filter((it) => it.isData === isData && it.type.startsWith('aws_')).map((it) => it.type),
    ).sort();
  return { resources: types(false), dataSources: types(true) };
}

export const typesDeclaredIn = (code: string): ProvedTypes =>
  tableOf(
    [...code.matchAll(/^(resource|data) "(\w+)"/gm)].map(([, kind, type = '']) => ({
      isData: kind === 'data',
      type,
    })),
  );
