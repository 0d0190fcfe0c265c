/** The AWS types that tests/slow/aws-types.test.ts has played on a stack's emulator. That test writes the table. */
import type { StackName } from './stacks';
import terraform115 from './terraform-1.15.types.json';

export interface ProvedTypes {
  resources: string[];
  dataSources: string[];
}

export const PROVED_TYPES: Partial<Record<StackName, ProvedTypes>> = { 'terraform-1.15': terraform115 };
