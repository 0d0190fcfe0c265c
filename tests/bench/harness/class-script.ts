/** What each learner of a class types in `tainted-resource`, and when. */
import { createHash } from 'node:crypto';
import { sortBy } from 'es-toolkit';
import type { Settings } from './bench';

export interface Command {
  kind: 'read' | 'edit' | 'plan' | 'apply';
  line: string;
  /** What it must print. */
  sign?: string;
}

export interface Turn extends Command {
  pauseSeconds: number;
}

const EDIT: Command = {
  kind: 'edit',
  line: `sed -i '/^resource "aws_vpc" "dev"/a\\  tags = { Name = "dev" }' main.tf`,
};
/** It leaves the mark alone, so the learner stays where every change is judged with a plan. */
const APPLY: Command = {
  kind: 'apply',
  line: 'terraform apply -auto-approve -target=aws_vpc.dev',
  sign: '1 changed',
};
const COMMANDS: Command[] = [
  EDIT,
  APPLY,
  { kind: 'plan', line: 'terraform plan', sign: 'must be replaced' },
  { kind: 'read', line: 'cat main.tf', sign: 'aws_vpc' },
  { kind: 'read', line: 'grep -n tainted terraform.tfstate', sign: 'status' },
  { kind: 'read', line: 'terraform state list', sign: 'aws_vpc.dev' },
  { kind: 'read', line: 'terraform state show aws_vpc.dev', sign: 'cidr_block' },
];

/** The same for a seed and a seat, whatever the size of the class. */
export function scriptFor(
  seat: number,
  { seed, pauses: [least, most] }: Pick<Settings, 'seed' | 'pauses'>,
): Turn[] {
  const draw = (what: string): number =>
    createHash('sha256').update(`${seed} ${seat} ${what}`).digest().readUInt32BE() / 2 ** 32;
  const changes = [EDIT, APPLY];
  return sortBy(COMMANDS, [({ line }) => draw(line)]).map((command, index) => ({
    // The edit takes the earlier of their two places.
    ...((command === EDIT || command === APPLY ? changes.shift() : undefined) ?? command),
    // The class is found part of the way through a pause, so it does not begin in step.
    pauseSeconds: (least + draw(`pause ${index}`) * (most - least)) * (index === 0 ? draw('start') : 1),
  }));
}
