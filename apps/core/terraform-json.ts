/** The parts of Terraform's JSON that are read anywhere. */
import type { Json } from './json';

export interface Change {
  actions: string[];
  before?: Json;
  after?: Json;
  after_unknown?: Json;
  before_sensitive?: Json;
  after_sensitive?: Json;
  replace_paths?: (string | number)[][];
  importing?: Json;
}

export interface ResourceChange {
  address: string;
  previous_address?: string;
  /** Set for an object that waits to be destroyed, beside the live one at the same address. */
  deposed?: string;
  mode: string;
  type: string;
  action_reason?: string;
  change: Change;
}

/** From `terraform show -json PLAN`. */
export interface Plan {
  errored?: boolean;
  variables?: Record<string, { value?: Json }>;
  configuration?: { root_module?: { variables?: Record<string, { sensitive?: boolean }> } };
  resource_changes?: ResourceChange[];
  resource_drift?: ResourceChange[];
  output_changes?: Record<string, Change>;
}

interface StateInstance {
  index_key?: Json;
  status?: string;
  deposed?: string;
  attributes?: Record<string, Json>;
  sensitive_attributes?: { value?: Json }[][];
}

/** From `terraform state pull`. With no state yet, it is empty. */
export interface State {
  serial?: number;
  lineage?: string;
  outputs?: Record<string, { value: Json; sensitive?: boolean }>;
  resources?: { module?: string; mode: string; type: string; name: string; instances: StateInstance[] }[];
}

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '"': '\\"', '\\': '\\\\' };

/** As in a plan's addresses, which is HCL's way and not JSON's. */
function quoted(key: string): string {
  const escaped = key.replaceAll(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (sign) => {
    const code = (sign.codePointAt(0) ?? 0).toString(16);
    return ESCAPES[sign] ?? (code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`);
  });
  return `"${escaped.replaceAll(/[$%](?=\{)/g, '$&$&')}"`;
}

export type Instance = StateInstance & { address: string; mode: string; type: string };

/** Without those that are deposed. */
export function instancesIn(state: State): Instance[] {
  return (state.resources ?? []).flatMap(({ module, mode, type, name, instances }) => {
    const resource = [module, mode === 'data' && 'data', type, name].filter(Boolean).join('.');
    return instances
      .filter(({ deposed }) => !deposed)
      .map((instance) => {
        const key = instance.index_key;
        const shown = typeof key === 'string' ? quoted(key) : JSON.stringify(key);
        return { ...instance, mode, type, address: key === undefined ? resource : `${resource}[${shown}]` };
      });
  });
}

/** From `.terraform/terraform.tfstate`, where `init` records the backend. */
export interface BackendRecord {
  backend?: { type: string; config?: Record<string, Json> | null } | null;
}

/** Whether any part of a value is marked, as sensitive or as unknown. */
export function hasMark(marks: Json | undefined): boolean {
  return typeof marks === 'object' && marks !== null ? Object.values(marks).some(hasMark) : marks === true;
}

/** Without the keys of instances. */
export function blockAddress(address: string): string {
  return address.replaceAll(/\[("([^"\\]|\\.)*"|\d+)\]/g, '');
}
