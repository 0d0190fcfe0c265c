/** A stack is the engines, providers and AWS emulator that were proved together. */
import { groupBy, mapValues, uniq } from 'es-toolkit';
import terraform115 from './terraform-1.15.json';
import terraform19 from './terraform-1.9.json';

export interface Stack {
  /** `adapter` names its folder under sandbox-images/cloud/emulators. */
  emulator: { adapter: string; name: string; version: string; enforcesIam: boolean };
  /** From conda-forge, as name, version and build. They are laid over those of the base stack. */
  packages: string[];
  /** Names that lead to the sandbox's loopback. aws 6 calls S3 Control with the account in front of the host. */
  hosts: string[];
}

export const STACKS = {
  'terraform-1.9': terraform19,
  'terraform-1.15': terraform115,
} satisfies Record<string, Stack>;

export type StackName = keyof typeof STACKS;
export const STACK_NAMES = Object.keys(STACKS) as [StackName, ...StackName[]];

/** That of a lesson which names none. The others' images are built on its image, and share its layers. */
export const BASE_STACK = 'terraform-1.9' satisfies StackName;

/** Takes a lesson's `sandbox`. */
export function stackOf({ stack = BASE_STACK }: { stack?: StackName }): StackName {
  return stack;
}

export function enforcesIam(stack: StackName): boolean {
  return STACKS[stack].emulator.enforcesIam;
}

const PROVIDER_PACKAGE = 'terraform-provider-';

/** By package, with the stack's own first. */
function versionsIn(stack: StackName): Record<string, string[]> {
  const pins = uniq([...STACKS[stack].packages, ...STACKS[BASE_STACK].packages]).map((pin) => {
    const [name = '', version = ''] = pin.split(/ (?:==)?/);
    return { name, version };
  });
  return mapValues(
    groupBy(pins, ({ name }) => name),
    (alike) => alike.map(({ version }) => version),
  );
}

export function engineVersions(stack: StackName): { terraform: string; opentofu: string } {
  const { terraform: [terraform = ''] = [], opentofu: [opentofu = ''] = [] } = versionsIn(stack);
  return { terraform, opentofu };
}

/** By source, such as `hashicorp/aws`, newest first. */
export function providerVersions(stack: StackName): Map<string, string[]> {
  return new Map(
    Object.entries(versionsIn(stack))
      .filter(([name]) => name.startsWith(PROVIDER_PACKAGE))
      .map(([name, versions]): [string, string[]] => [name.replace(PROVIDER_PACKAGE, 'hashicorp/'), versions])
      .sort(([a], [b]) => a.localeCompare(b)),
  );
}
