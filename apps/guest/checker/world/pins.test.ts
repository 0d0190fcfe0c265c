import { expect, test } from 'vitest';
import { pinsIn } from './pins';

const required = (aws: string) => `terraform {\n  required_providers {\n    aws = ${aws}\n  }\n}`;

test.each([
  [
    'main.tf',
    required('{ source = "hashicorp/aws", version = ">= 5, < 6" }'),
    ['required_providers.version'],
  ],
  [
    'main.tf',
    required('{\n source = "hashicorp/aws"\n version = "5.70.0"\n}'),
    ['required_providers.version'],
  ],
  ['main.tf', required('"~> 5.70"'), ['required_providers.version']],
  ['main.tf', required('{ source = "hashicorp/aws" }'), []],
  ['main.tf', 'provider "aws" { allowed_account_ids = ["1"] }', ['allowed_account_ids']],
  ['main.tf', 'provider "aws" { allowed_account_ids = [] }', []],
  [
    'main.tf.json',
    '{"terraform": [{"required_version": ">= 1", "required_providers": [{"aws": {"version": "~> 5"}}]}]}',
    ['required_version', 'required_providers.version'],
  ],
])('%s with %j is pinned by %j', (name, text, pins) => {
  expect(pinsIn('.', [{ name, text }]).safeguards).toEqual(pins);
});
