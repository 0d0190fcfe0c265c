/** With no plan, the code is only text and the cloud is unread, so rows say what each holds and compare no values. */
import { clip } from '../evidence/outcome';
import type { Json } from '../json';
import { blockAddress } from '../terraform-json';
import { type Attribute, type Cell, type Finding, LIMITS, type Row } from './comparison';
import { type Code, type CodeBlock, livesInStateAlone } from './comparison-rows';
import { childOf, leavesOf, marked, Secret, secretFinder, type Value } from './comparison-values';

interface StoredResource {
  address: string;
  mode: string;
  type: string;
  tainted?: boolean;
  deposed_key?: string;
  values?: Json;
  sensitive_values?: Json;
}

interface StoredModule {
  resources?: StoredResource[];
  child_modules?: StoredModule[];
}

/** The parts of `terraform show -json` that the comparison reads. */
export interface ShownState {
  values?: { root_module?: StoredModule };
}

function resourcesIn({ resources = [], child_modules: modules = [] }: StoredModule): StoredResource[] {
  return [...resources, ...modules.flatMap(resourcesIn)];
}

const valuesOf = (resource: StoredResource): Value => marked(resource.values, resource.sensitive_values);

/** Only attributes that the state has: of any other, nothing tells whether the code's text is a secret. */
function attributesOf(
  stored: Value,
  block: CodeBlock | undefined,
  repeatsSecret: (text: string) => boolean,
): Attribute[] {
  const written = new Map(Object.entries(block?.arguments ?? {}));
  return [...new Set([...written.keys(), 'id'])].flatMap((path) => {
    const value: Value = childOf(stored, path);
    const source = written.get(path);
    if (value === undefined || value === null) return [];
    const masked = [...leavesOf(value), source].some(
      (leaf) => leaf instanceof Secret || (typeof leaf === 'string' && repeatsSecret(leaf)),
    );
    const cell = (kind: 'expression' | 'string' | 'literal', text: string): Cell =>
      masked ? { kind: 'sensitive' } : { kind, text: clip(text, LIMITS.text) };
    return {
      path: clip(path, LIMITS.name),
      code: source === undefined ? { kind: 'absent' } : cell('expression', source),
      state: typeof value === 'string' ? cell('string', value) : cell('literal', JSON.stringify(value)),
      cloud: { kind: 'absent' },
      codeDiffers: false,
      cloudDiffers: false,
      forcesReplacement: false,
    };
  });
}

/** With no state given, it could not be read. */
export function unplannedRows(state: ShownState | undefined, code: Code): Row[] {
  const all = resourcesIn(state?.values?.root_module ?? {});
  const repeatsSecret = secretFinder(all.map(valuesOf));
  const stored = all.filter(({ mode }) => mode === 'managed');
  const blank = { cloudDiffers: false, replacedBy: [], attributes: [], attributesLeftOut: 0 };

  const recorded = stored.map((resource): Row => {
    const block = code.resources.get(blockAddress(resource.address));
    const missing = !block && code.complete;
    const findings: (Finding | false)[] = [
      Boolean(resource.tainted) && 'tainted',
      missing && !code.rearranges && 'removed',
      Boolean(resource.deposed_key) && 'deposed',
    ];
    return {
      ...blank,
      address: resource.address,
      deposed: resource.deposed_key,
      code: block ? 'present' : missing ? 'absent' : 'unread',
      state: resource.tainted ? 'tainted' : 'present',
      cloud: livesInStateAlone(resource.type) ? 'none' : 'unread',
      codeDiffers: missing,
      findings: findings.filter((finding) => finding !== false),
      attributes: attributesOf(valuesOf(resource), block, repeatsSecret),
      block: block?.place,
    };
  });
  const known = new Set(stored.map(({ address }) => blockAddress(address)));
  const unrecorded = [...code.resources]
    .filter(([address]) => !known.has(address))
    .map(([address, { place }]): Row => ({
      ...blank,
      address,
      code: 'present',
      state: state ? 'absent' : 'unread',
      cloud: livesInStateAlone(address.split('.').at(-2) ?? '') ? 'none' : 'unread',
      codeDiffers: state !== undefined,
      findings: state && !code.rearranges ? ['create'] : [],
      block: place,
    }));
  return [...recorded, ...unrecorded];
}
