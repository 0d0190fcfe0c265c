/** Finds the kind of a condition that nests no other, or of a fact's source. */
import * as registry from './index';
import type { Judge, Needs, Reader, Schemas } from './kind';

type AnyKind = { position: number; schemas: Schemas } & Judge<object, object> & Partial<Reader<object>>;

export const KINDS: Record<string, AnyKind> = Object.fromEntries(
  Object.entries<AnyKind>(registry).sort(([, a], [, b]) => a.position - b.position),
);

export function leafOf(leaf: object): { kind: AnyKind; setting: object } | undefined {
  const settings = leaf as Record<string, object | undefined>;
  return Object.entries(KINDS).flatMap(([name, kind]) =>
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
