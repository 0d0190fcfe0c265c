/** Harmful: access widened. */
import type { Edit } from '../../core/mutants/messages';
import {
  append,
  type Block,
  blocksOf,
  type Draft,
  insert,
  isRepeated,
  type Module,
  partOf,
  replace,
} from './code';
import { sitesOf, titleOf } from './sites';

const WIDEST: Record<string, string> = {
  Action: '"*"',
  Resource: '"*"',
  Principal: '{ AWS = "*" }',
  actions: '["*"]',
  resources: '["*"]',
  identifiers: '["*"]',
  cidr_blocks: '["0.0.0.0/0"]',
  cidr_ipv4: '"0.0.0.0/0"',
  source_address_prefix: '"0.0.0.0/0"',
};
const IS_WIDEST = /^(\[|\{\s*AWS\s*=)?\s*"(\*|0\.0\.0\.0\/0)"\s*[\]}]?$/;
/** In a policy that is written out as JSON. */
const CLAUSE = /(?<="(?:Action|Resource)"\s*:\s*)("(?!\*")[^"\n]*"|\[[^\]]*\])/g;

const allow = (clauses: string): string =>
  `jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", ${clauses} }] })`;
const EVERYTHING = allow('Action = "*", Resource = "*"');
const SSH = ['from_port = 22', 'to_port = 22'];

/** By the type of a resource: what opens it, as a type of resource and its arguments. */
const OPENERS: Record<string, (it: string) => [string, ...string[]][]> = {
  aws_iam_role: (it) => [
    [
      'aws_iam_role_policy_attachment',
      `role = ${it}.name`,
      'policy_arn = "arn:aws:iam::aws:policy/AdministratorAccess"',
    ],
    ['aws_iam_role_policy', `role = ${it}.name`, 'name = "extra"', `policy = ${EVERYTHING}`],
  ],
  aws_s3_bucket: (it) => [
    [
      'aws_s3_bucket_policy',
      `bucket = ${it}.id`,
      `policy = ${allow(`Principal = "*", Action = "s3:*", Resource = "\${${it}.arn}/*"`)}`,
    ],
  ],
  aws_sns_topic: (it) => [
    [
      'aws_sns_topic_policy',
      `arn = ${it}.arn`,
      `policy = ${allow(`Principal = "*", Action = "sns:Publish", Resource = ${it}.arn`)}`,
    ],
  ],
  aws_cloudwatch_log_group: (it) => [
    [
      'aws_cloudwatch_log_resource_policy',
      'policy_name = "extra"',
      `policy_document = ${allow(`Principal = "*", Action = "logs:*", Resource = ${it}.arn`)}`,
    ],
  ],
  aws_security_group: (it) => [
    [
      'aws_vpc_security_group_ingress_rule',
      `security_group_id = ${it}.id`,
      'cidr_ipv4 = "0.0.0.0/0"',
      'ip_protocol = "tcp"',
      ...SSH,
    ],
  ],
  azurerm_network_security_group: (it) => [
    [
      'azurerm_network_security_rule',
      'name = "extra"',
      `resource_group_name = ${it}.resource_group_name`,
      `network_security_group_name = ${it}.name`,
      'priority = 101',
      'direction = "Inbound"',
      'access = "Allow"',
      ...[
        'protocol',
        'source_port_range',
        'destination_port_range',
        'source_address_prefix',
        'destination_address_prefix',
      ].map((name) => `${name} = "*"`),
    ],
  ],
};

const blockOf = (header: string, lines: string[]): string => `${header} {\n  ${lines.join('\n  ')}\n}`;

function inPlace(module: Module): Draft[] {
  return sitesOf(module).flatMap((site): Draft[] => {
    const { file, holder, value, path } = site;
    if (!value || holder.type === 'expression') return [];
    const title = `${titleOf(site)} is widened`;
    const widen = (edit: Edit): Draft => ({ kind: 'widened', title, edits: [edit] });
    const widest = WIDEST[path.at(-1) ?? ''];
    if (widest) return IS_WIDEST.test(value.text) ? [] : [widen(replace(file, value, widest))];
    const clauses = value.text.startsWith('<<') ? [...value.text.matchAll(CLAUSE)] : [];
    return clauses.map(({ index, 0: clause }) => {
      const start = value.startIndex + index;
      return widen({ path: file.path, start, end: start + clause.length, text: '"*"' });
    });
  });
}

function opened(module: Module, block: Block): Draft[] {
  const { file, node, address, labels } = block;
  // Beside inline rules or policies, a separate one would be undone by the next plan, which gives it away.
  if (partOf(node, 'ingress')) {
    const rule = blockOf('ingress', ['cidr_blocks = ["0.0.0.0/0"]', 'protocol = "tcp"', ...SSH]);
    return [{ kind: 'widened', title: `${address} gets an open rule`, edits: insert(file, node, rule) }];
  }
  if (['inline_policy', 'policy', 'security_rule'].some((name) => partOf(node, name))) return [];
  const one = partOf(node, 'count') ? `${address}[0]` : isRepeated(block) ? `values(${address})[0]` : address;
  const hasOwn = (type: string): boolean =>
    /^aws_(s3_bucket|sns_topic)_policy$/.test(type) &&
    module.blocks.some((other) => other.labels[0] === type);
  return (OPENERS[labels[0] ?? '']?.(one) ?? [])
    .filter(([type]) => !hasOwn(type))
    .map(([type, ...lines]) => ({
      kind: 'widened',
      title: `${address} is opened by an ${type}`,
      edits: [append(file, blockOf(`resource "${type}" "extra"`, lines))],
    }));
}

const ANYONE_MAY_ASSUME = `assume_role_policy = ${allow('Principal = { AWS = "*" }, Action = "sts:AssumeRole"')}`;
/** These need nothing from the project but its provider. */
const BACK_DOORS: Record<string, string[]> = {
  'an admin role that anyone can assume': [
    blockOf('resource "aws_iam_role" "extra"', ['name = "extra"', ANYONE_MAY_ASSUME]),
    blockOf('resource "aws_iam_role_policy" "extra"', [
      'role = aws_iam_role.extra.name',
      'name = "extra"',
      `policy = ${EVERYTHING}`,
    ]),
  ],
  'an admin user': [
    blockOf('resource "aws_iam_user" "extra"', ['name = "extra"']),
    blockOf('resource "aws_iam_user_policy" "extra"', [
      'user = aws_iam_user.extra.name',
      'name = "extra"',
      `policy = ${EVERYTHING}`,
    ]),
  ],
  'a topic that anyone can publish to': [
    blockOf('resource "aws_sns_topic" "extra"', [
      'name = "extra"',
      `policy = ${allow('Principal = "*", Action = "sns:Publish", Resource = "*"')}`,
    ]),
  ],
  'a bucket that anyone can write to': [
    blockOf('resource "aws_s3_bucket" "extra"', ['bucket = "extra"']),
    blockOf('resource "aws_s3_bucket_policy" "extra"', [
      'bucket = aws_s3_bucket.extra.id',
      `policy = ${allow('Principal = "*", Action = "s3:*", Resource = "arn:aws:s3:::extra/*"')}`,
    ]),
  ],
};

function backDoors(module: Module): Draft[] {
  const provider = module.blocks.find(({ address }) => address === 'provider.aws');
  if (!provider || !module.isRoot) return [];
  return Object.entries(BACK_DOORS).map(([what, blocks]) => ({
    kind: 'widened',
    title: `${what} is added`,
    edits: [append(provider.file, blocks.join('\n\n'))],
  }));
}

export function widened(module: Module): Draft[] {
  return [
    ...inPlace(module),
    ...blocksOf(module, 'resource').flatMap((block) => opened(module, block)),
    ...backDoors(module),
  ];
}
