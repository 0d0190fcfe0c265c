/** The access that objects give, in one form however it is written: inline, standalone or attached. */
import { partition, pick, uniqBy } from 'es-toolkit';
import { listOf, permissionsIn } from '../fields/policy';
import { asText } from '../fields/facts';
import type { Json } from '../json';
import { fieldsOf, isUnknown, type Value } from './values';
import { type CloudObject, UNKNOWN, type World, writes } from './world';

export interface Grant {
  /** Such as `policy` or `ingress`. Only grants of one kind are compared. */
  kind: string;
  /** The role, bucket or group that it is on. */
  holder: string;
  terms: Record<string, string>;
  /** Where it is written. */
  object: CloudObject;
  attribute: string;
}

type Terms = Grant['terms'];
type Values = Record<string, Json>;
type Given = Pick<Grant, 'kind' | 'terms' | 'attribute'>;

/** Whether an attribute is judged by the access that it gives, and not as a value. */
export function isGranting({ type, values }: CloudObject, name: string): boolean {
  if (['ingress', 'egress', 'security_rule'].includes(name)) return type.endsWith('security_group');
  if (name === 'policy' || OTHER_POLICIES.includes(name)) return policyTerms(values[name]).length > 0;
  return ['assume_role_policy', 'inline_policy', 'managed_policy_arns'].includes(name);
}

/** Types that are only a part of another object, with the attributes that can name that object. */
const PARTS: [RegExp, string[]][] = [
  [/^aws_(security_group_rule|vpc_security_group_(in|e)gress_rule)$/, ['security_group_id']],
  [/^aws_iam_(role|user|group)_policy(_attachment)?$/, ['role', 'user', 'group']],
  [/^aws_iam_policy_attachment$/, ['roles', 'users', 'groups']],
  [
    /^aws_(s3_bucket|sqs_queue|sns_topic|kms_key|secretsmanager_secret)_policy$/,
    ['bucket', 'queue_url', 'arn', 'key_id', 'secret_arn'],
  ],
  [/^azurerm_network_security_rule$/, ['network_security_group_name']],
];

/** Other types whose purpose is to let someone or something in, with the attributes that say who. */
const OPENERS: Record<string, string[]> = {
  aws_cloudwatch_log_subscription_filter: ['log_group_name', 'destination_arn'],
  aws_eks_access_entry: ['cluster_name', 'principal_arn', 'kubernetes_groups'],
  aws_eks_access_policy_association: ['cluster_name', 'principal_arn', 'policy_arn'],
  aws_iam_access_key: ['user'],
  aws_iam_user_login_profile: ['user'],
  aws_iam_user_group_membership: ['user', 'groups'],
  aws_iam_group_membership: ['group', 'users'],
  aws_kms_grant: ['key_id', 'grantee_principal'],
  aws_lambda_function_url: ['function_name', 'authorization_type'],
  aws_lambda_permission: ['function_name', 'principal', 'source_arn'],
  aws_network_acl_rule: [
    'network_acl_id',
    'egress',
    'rule_action',
    'protocol',
    'cidr_block',
    'from_port',
    'to_port',
  ],
  aws_route: ['route_table_id', 'destination_cidr_block', 'gateway_id'],
  aws_sns_topic_subscription: ['topic_arn', 'protocol', 'endpoint'],
  azurerm_role_assignment: ['scope', 'role_definition_name', 'principal_id'],
};
const PUBLIC_ACCESS_BLOCKS = [
  'block_public_acls',
  'block_public_policy',
  'ignore_public_acls',
  'restrict_public_buckets',
];
const OTHER_POLICIES = ['policy_document', 'access_policy', 'access_policies', 'resource_policy'];
const PROTOCOLS: Record<string, string> = { '-1': '*', all: '*', 1: 'icmp', 6: 'tcp', 17: 'udp' };
const PEERS = [
  'cidr_blocks',
  'ipv6_cidr_blocks',
  'prefix_list_ids',
  'security_groups',
  'source_security_group_id',
  'cidr_ipv4',
  'cidr_ipv6',
  'prefix_list_id',
  'referenced_security_group_id',
];

const textsOf = (values: Values, names: string[]): string[] =>
  names.flatMap((name) => listOf(values[name])).map(asText);
const blocksIn = (value: Value): Values[] => listOf(value).map((item) => fieldsOf(item) ?? {});

export function onlyGrants({ type }: CloudObject): boolean {
  return PARTS.some(([pattern]) => pattern.test(type));
}

function policyTerms(policy: Value): Terms[] {
  if (policy === undefined) return [];
  return isUnknown(policy) ? [{ effect: UNKNOWN }] : permissionsIn(policy);
}

function awsRuleTerms(rule: Values, group: string): Terms[] {
  const [given = ''] = textsOf(rule, ['protocol', 'ip_protocol']);
  const protocol = PROTOCOLS[given.toLowerCase()] ?? given.toLowerCase();
  const ports = protocol === '*' ? '*' : `${asText(rule.from_port ?? 0)}-${asText(rule.to_port ?? 0)}`;
  const peers = [...textsOf(rule, PEERS), ...(rule.self === true ? [group] : [])];
  const known = peers.filter((peer) => !isUnknown(peer));
  // A peer in the same account may come with the account's number.
  return (known.length ? known : peers).map((peer) => ({
    protocol,
    ports,
    peer: peer.replace(/^\d{12}\//, ''),
  }));
}

function azureRuleTerms(rule: Values): Terms[] {
  const either = (name: string, plural: string): string[] => textsOf(rule, [name, plural]);
  const [effect = '', direction = '', protocol = ''] = textsOf(rule, ['access', 'direction', 'protocol']);
  return either('source_address_prefix', 'source_address_prefixes').flatMap((peer) =>
    either('destination_port_range', 'destination_port_ranges').map((ports) => ({
      effect,
      direction,
      protocol: protocol.toLowerCase(),
      ports,
      peer,
      to: either('destination_address_prefix', 'destination_address_prefixes').sort().join(),
      from: either('source_port_range', 'source_port_ranges').sort().join(),
      name: asText(rule.name ?? ''),
      priority: asText(rule.priority ?? ''),
    })),
  );
}

function givenBy(object: CloudObject, holder: string, world: World, policies: Map<Value, Value>): Given[] {
  const { type, values } = object;
  const as = (kind: string, attribute: string, all: Terms[]): Given[] =>
    all.map((terms) => ({ kind, attribute, terms }));
  const attached = (attribute: string): Given[] =>
    listOf(values[attribute]).flatMap((arn) =>
      isUnknown(arn) || policies.has(arn)
        ? as('policy', attribute, policyTerms(policies.get(arn) ?? arn))
        : as('attachment', attribute, [{ policy: asText(arn) }]),
    );
  const direction =
    /_(ingress|egress)_rule$/.exec(type)?.[1] ?? (type === 'aws_security_group_rule' && values.type);
  if (direction) return as(asText(direction), 'from_port', awsRuleTerms(values, holder));
  if (type === 'azurerm_network_security_rule') return as('rule', 'access', azureRuleTerms(values));
  if (OPENERS[type])
    return as(type, '', [
      Object.fromEntries(
        Object.entries(pick(values, OPENERS[type])).map(([name, value]) => [name, asText(value)]),
      ),
    ]);
  if (type === 'aws_s3_bucket_public_access_block')
    return PUBLIC_ACCESS_BLOCKS.flatMap((name) =>
      values[name] ? [] : as('public', name, [{ [name]: 'false' }]),
    );
  const isSet = (name: string): boolean =>
    name in values && (!isUnknown(values[name]) || writes(world, object, name));
  const inline = (name: string, termsOf: (block: Values) => Terms[], kind = name): Given[] => {
    if (!isSet(name)) return [];
    return as(
      kind,
      name,
      isUnknown(values[name]) ? [{ effect: UNKNOWN }] : blocksIn(values[name]).flatMap(termsOf),
    );
  };
  // A topic and a key have a policy of the cloud's own until they are given one.
  const hasPolicy = isSet('policy') && (type === 'aws_s3_bucket' || writes(world, object, 'policy'));
  const isPublic = typeof values.acl === 'string' && /^(public|authenticated)/.test(values.acl);
  return [
    ...(hasPolicy ? as('policy', 'policy', policyTerms(values.policy)) : []),
    ...OTHER_POLICIES.filter((name) => writes(world, object, name)).flatMap((name) =>
      as('policy', name, policyTerms(values[name])),
    ),
    ...(isPublic ? as('acl', 'acl', [{ acl: asText(values.acl ?? '') }]) : []),
    ...as('trust', 'assume_role_policy', policyTerms(values.assume_role_policy)),
    ...inline('inline_policy', ({ policy }) => policyTerms(policy), 'policy'),
    ...['ingress', 'egress'].flatMap((name) =>
      isGranting(object, name) ? inline(name, (rule) => awsRuleTerms(rule, holder)) : [],
    ),
    ...inline('security_rule', azureRuleTerms, 'rule'),
    ...(isSet('managed_policy_arns') ? attached('managed_policy_arns') : []),
    ...attached('policy_arn'),
  ];
}

/** By its generated id where it has one, since that is what is matched up between worlds. */
function holderId({ type, values }: CloudObject): string {
  return asText((type.endsWith('security_group') ? values.id : (values.arn ?? values.id)) ?? UNKNOWN);
}

function grantsIn(objects: CloudObject[], world: World): Grant[] {
  const owners = objects.filter((object) => !onlyGrants(object));
  const familyOf = (type: string): string =>
    /^(aws_iam_(role|user|group)|aws_s3_bucket|aws_sqs_queue|azurerm_network_security)/.exec(type)?.[0] ?? '';
  const ids = new Map(
    owners
      .filter(({ type }) => type === familyOf(type) || type === `${familyOf(type)}_group`)
      .flatMap((owner) =>
        textsOf(owner.values, ['name', 'bucket', 'url']).map(
          (name) => [`${familyOf(owner.type)} ${name}`, holderId(owner)] as const,
        ),
      ),
  );
  const policies = new Map<Value, Value>(
    owners
      .filter(({ type, values }) => type === 'aws_iam_policy' && !isUnknown(values.arn))
      .map(({ values }) => [values.arn, values.policy]),
  );
  return objects.flatMap((object) => {
    const naming = PARTS.find(([pattern]) => pattern.test(object.type))?.[1];
    const holders = naming
      ? naming.flatMap((attribute) =>
          textsOf(object.values, [attribute]).map(
            (name) =>
              ids.get(`${familyOf(object.type) || `aws_iam_${attribute.slice(0, -1)}`} ${name}`) ?? name,
          ),
        )
      : [OPENERS[object.type] ? '' : holderId(object)];
    const known = holders.filter((holder) => !isUnknown(holder));
    return (known.length ? known : holders.slice(0, 1)).flatMap((holder) =>
      givenBy(object, holder, world, policies).map((given) => ({ ...given, holder, object })),
    );
  });
}

export const keyOf = ({ kind, holder, terms }: Grant): string => JSON.stringify([kind, holder, terms]);

/** The code gives it. A provider leaves alone a rule whose block is merely removed, but a rebuild would lack it. */
export function isWritten(world: World, { object, attribute }: Grant): boolean {
  return onlyGrants(object) || writes(world, object, attribute);
}

export function grantsOf(world: World, side: 'now' | 'planned'): Grant[] {
  const all = grantsIn(world[side], world);
  // A refresh copies each standalone rule or policy into its holder, where the plan does not take it out again.
  const standalone = new Set(
    grantsIn(world.now, world)
      .filter(({ object }) => onlyGrants(object))
      .map(keyOf),
  );
  const isCopy = (grant: Grant): boolean => !isWritten(world, grant) && standalone.has(keyOf(grant));
  return uniqBy(
    partition(
      all.filter((grant) => !isCopy(grant)),
      (grant) => isWritten(world, grant),
    ).flat(),
    (grant) => keyOf(grant) + (isUnknown(keyOf(grant)) ? grant.object.address : ''),
  );
}
