/** Finds the kind of a condition that nests no other, or of a fact's source. */
import { cloud } from './cloud';
import { command } from './command';
import { config } from './config';
import { diagnostics } from './diagnostics';
import { file } from './file';
import type { Judge, Needs, Reader, Schemas } from './kind';
import { plan } from './plan';
import { script } from './script';
import { state } from './state';

type AnyKind = { schemas: Schemas } & Judge<object, object> & Partial<Reader<object>>;

/** In the order of the reference. */
export const KINDS = { diagnostics, plan, state, config, cloud, file, command, script };

export function leafOf(leaf: object): { kind: AnyKind; setting: object } | undefined {
  const settings = leaf as Record<string, object | undefined>;
  return Object.entries<AnyKind>(KINDS).flatMap(([name, kind]) =>
    settings[name] ? { kind, setting: settings[name] } : [],
  )[0];
}

export function needsOf(leaves: object[]): Required<Needs> {
  const all = leaves.flatMap((leaf) => leafOf(leaf) ?? []).map(({ kind, setting }) => kind.needs(setting));
  return {
    cloud: all.flatMap(({ cloud = [] }) => cloud),
    scripts: all.flatMap(({ scripts = [] }) => scripts),
    commands: all.some(({ commands }) => commands),
  };
}
