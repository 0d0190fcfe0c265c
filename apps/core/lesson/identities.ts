/** The users, roles and profiles of a lesson, and who the learner is among them. */
import { z } from 'zod';
import type { Path } from '../fields/facts';
import { exactlyOneOf, text } from '../fields/fields';
import { didYouMean } from '../fields/suggest';
import { enforcesIam, type StackName } from '../stacks/stacks';
import { type Finding, UNREADABLE } from './findings';
import { MANAGED_POLICIES } from './managed-policies';
import { conditionFindings } from './policy-conditions';

const name = z.string().regex(/^[\w+=,.@-]{1,64}$/, 'Use up to 64 letters, digits and any of _+=,.@-');
const ARN = /^arn:aws[\w-]*:[^:]+:[^:]*:[^:]*:.+$/;

function oneOrMore(one: z.ZodString): z.ZodType<string | string[]> {
  return z.union([one, z.array(one).min(1)], 'Expected text, or a list of texts');
}

const actions = oneOrMore(
  z.string().regex(/^(\*|[\w-]+:[\w*?]+)$/, 'Give a service and an action, such as s3:GetObject'),
).optional();
const resources = oneOrMore(
  z
    .string()
    .refine((arn) => arn === '*' || ARN.test(arn), 'Give an ARN, such as arn:aws:s3:::logs/*, or "*"'),
).optional();

const statementFields = {
  Sid: z
    .string()
    .regex(/^[A-Za-z0-9]*$/, 'Use only letters and digits')
    .optional()
    .describe('A label.'),
  Effect: z.enum(['Allow', 'Deny']).describe('As in IAM.'),
  Action: actions.describe('One action, or a list.'),
  NotAction: actions.describe('Every action but these.'),
  Condition: z.record(z.string(), z.record(z.string(), z.json())).optional().describe('As in IAM.'),
};

const statement = z
  .strictObject({
    ...statementFields,
    Resource: resources.describe('One ARN, a list or `"*"`. The account is `000000000000`.'),
    NotResource: resources.describe('Every resource but these.'),
  })
  .superRefine(exactlyOneOf(['Action', 'NotAction']))
  .superRefine(exactlyOneOf(['Resource', 'NotResource']));
const policy = z
  .array(statement, {
    error: ({ input }) =>
      input instanceof Object && ('Statement' in input || 'Version' in input)
        ? 'Give only the list of statements that is under Statement, with no Version'
        : undefined,
  })
  .min(1);

const rights = {
  policies: z.record(name, policy).optional().describe('Inline policies by name, each a list of statements.'),
  managed: z.array(text).optional().describe('AWS-managed policies by name, such as `ReadOnlyAccess`.'),
  boundary: policy.optional().describe('The statements of a permissions boundary, `NAME-boundary`.'),
};

const role = z.strictObject({
  trusts: z
    .array(text)
    .min(1)
    .describe('Who may assume it: users and roles by name, services such as `ec2.amazonaws.com`, or ARNs.'),
  trust_condition: statementFields.Condition.describe('A `Condition` on that, as for `sts:ExternalId`.'),
  ...rights,
});

const profile = z
  .strictObject({
    user: text.optional().describe('The profile has keys of this user.'),
    role: text.optional().describe('The profile assumes this role with the learner’s keys.'),
  })
  .superRefine(exactlyOneOf(['user', 'role']));

export const identities = z
  .strictObject({
    learner: text.describe('The user or role whose keys are in the `default` profile.'),
    users: z.record(name, z.strictObject(rights)).optional().describe('IAM users, by name.'),
    roles: z.record(name, role).optional().describe('IAM roles, by name.'),
    profiles: z.record(name, profile).optional().describe('Further profiles in `~/.aws`, by name.'),
  })
  .describe('Who the learner is to IAM. Without it, an administrator.');

export type Identities = z.infer<typeof identities>;
export type Rights = NonNullable<Identities['users']>[string];

export function isService(trusted: string): boolean {
  return trusted.endsWith('.amazonaws.com');
}

/** With its path, which an author may leave out. */
export function managedPolicy(named: string): string | undefined {
  return MANAGED_POLICIES.find((known) => known === named || known.endsWith(`/${named}`));
}

function unknown(what: string, named: string | undefined, known: string[], path: Path): Finding[] {
  const isKnown = named === undefined || [named, UNREADABLE].some((one) => known.includes(one));
  if (isKnown || named === UNREADABLE) return [];
  return [{ path, message: `There is no ${what} "${named}".${didYouMean(named, known)}` }];
}

function managedFindings(named: string, path: Path): Finding[] {
  if (managedPolicy(named)) return [];
  const bare = (policyName: string): string => policyName.replace(/.*\//, '');
  if (named.startsWith('arn:') && managedPolicy(bare(named)))
    return [{ path, message: `Give the policy’s name, "${bare(named)}", and not its ARN.` }];
  return unknown('emulated AWS-managed policy', bare(named), MANAGED_POLICIES.map(bare), path);
}

function rightsFindings({ managed = [], policies = {}, boundary = [] }: Rights, path: Path): Finding[] {
  const inPolicy = (statements: z.infer<typeof policy>, ...within: Path): Finding[] =>
    statements.flatMap(({ Condition }, at) =>
      conditionFindings(Condition, [...path, ...within, at, 'Condition']),
    );
  return [
    ...managed.flatMap((named, at) => managedFindings(named, [...path, 'managed', at])),
    ...Object.entries(policies).flatMap(([one, statements]) => inPolicy(statements, 'policies', one)),
    ...inPolicy(boundary, 'boundary'),
  ];
}

export function identityFindings(given: Identities | undefined, stack: StackName): Finding[] {
  if (!given) return [];
  const { learner, users = {}, roles = {}, profiles = {} } = given;
  const [userNames, roleNames] = [Object.keys(users), Object.keys(roles)];
  const everyone = [...userNames, ...roleNames];
  const findings: Finding[] = [
    ...unknown('user or role', learner, everyone, ['learner']),
    ...roleNames
      .filter((one) => one !== UNREADABLE && userNames.includes(one))
      .map((one) => ({ path: ['roles', one], message: `A user is named "${one}" too. Rename one of them.` })),
    ...Object.entries(roles).flatMap(([one, { trusts }]) =>
      trusts.flatMap((trusted, at) =>
        isService(trusted) || ARN.test(trusted)
          ? []
          : unknown('user or role', trusted, everyone, ['roles', one, 'trusts', at]),
      ),
    ),
    ...Object.entries({ users, roles }).flatMap(([kind, some]) =>
      Object.entries<Rights>(some).flatMap(([one, held]) => rightsFindings(held, [kind, one])),
    ),
    ...Object.entries(roles).flatMap(([one, { trust_condition }]) =>
      conditionFindings(trust_condition, ['roles', one, 'trust_condition']),
    ),
    ...Object.entries(profiles).flatMap(([one, { user, role: assumed }]) => [
      ...unknown('user', user, userNames, ['profiles', one, 'user']),
      ...unknown('role', assumed, roleNames, ['profiles', one, 'role']),
    ]),
  ];
  if ('default' in profiles)
    findings.push({
      path: ['profiles', 'default'],
      message: 'The default profile is the learner’s own. Give this one another name.',
    });
  if (!enforcesIam(stack))
    findings.push({
      path: [],
      message: `The stack ${stack} enforces no policies. Set sandbox.stack to terraform-1.15, or remove identities.`,
    });
  return findings.map((finding) => ({ ...finding, path: ['sandbox', 'identities', ...finding.path] }));
}
