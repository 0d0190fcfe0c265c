/** Turns a lesson's identities into IAM's calls, and into the learner's `~/.aws`. */
import { randomBytes, randomInt } from 'node:crypto';
import { type Identities, isService, managedPolicy, type Rights } from '../../core/lesson/identities';

const IAM = 'arn:aws:iam::000000000000';
const BASE_32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';

type Call = Record<string, string>;
type Kind = 'User' | 'Role';
type Key = Record<'AccessKeyId' | 'SecretAccessKey', string> &
  Partial<Record<`${Kind}Name` | 'SessionToken', string>>;

/** As the cloud's `ministack/iam/declaration.py` takes it. */
export interface Declaration {
  calls: Call[];
  keys: Key[];
}

function documentOf(statements: object[]): string {
  return JSON.stringify({ Version: '2012-10-17', Statement: statements });
}

function callsFor(kind: Kind, name: string, { policies = {}, managed = [], boundary }: Rights): Call[] {
  const call = (Action: string, rest: Call): Call => ({ Action, [`${kind}Name`]: name, ...rest });
  const limit = `${name}-boundary`;
  return [
    ...Object.entries(policies).map(([PolicyName, statements]) =>
      call(`Put${kind}Policy`, { PolicyName, PolicyDocument: documentOf(statements) }),
    ),
    ...managed.map((named) =>
      call(`Attach${kind}Policy`, { PolicyArn: `arn:aws:iam::aws:policy/${managedPolicy(named) ?? named}` }),
    ),
    ...(boundary
      ? [
          { Action: 'CreatePolicy', PolicyName: limit, PolicyDocument: documentOf(boundary) },
          call(`Put${kind}PermissionsBoundary`, { PermissionsBoundary: `${IAM}:policy/${limit}` }),
        ]
      : []),
  ];
}

function kindOf({ users = {} }: Identities, name: string): Kind {
  return Object.hasOwn(users, name) ? 'User' : 'Role';
}

function trustPolicy(identities: Identities, trusts: string[], Condition?: object): string {
  const arnOf = (name: string): string =>
    name.startsWith('arn:') ? name : `${IAM}:${kindOf(identities, name).toLowerCase()}/${name}`;
  const statementFor = (trusted: string): object => {
    if (/^arn:.*:oidc-provider\//.test(trusted))
      return { Principal: { Federated: trusted }, Action: 'sts:AssumeRoleWithWebIdentity' };
    const Principal = isService(trusted) ? { Service: trusted } : { AWS: arnOf(trusted) };
    return { Principal, Action: 'sts:AssumeRole' };
  };
  return documentOf(trusts.map((trusted) => ({ Effect: 'Allow', ...statementFor(trusted), Condition })));
}

function newKey(kind: Kind, name: string): Key {
  const id = Array.from({ length: 16 }, () => BASE_32[randomInt(BASE_32.length)]).join('');
  const SecretAccessKey = randomBytes(30).toString('base64');
  if (kind === 'User') return { UserName: name, AccessKeyId: `AKIA${id}`, SecretAccessKey };
  const SessionToken = randomBytes(96).toString('base64');
  return { RoleName: name, AccessKeyId: `ASIA${id}`, SecretAccessKey, SessionToken };
}

function section(heading: string, settings: Record<string, string | undefined>): string {
  const lines = Object.entries(settings).flatMap(([name, value]) => (value ? `${name} = ${value}\n` : []));
  return `[${heading}]\n${lines.join('')}`;
}

/** Each call draws new keys. The script writes the profiles, and holds only names that the schema has checked. */
export function declarationOf(identities: Identities): { declaration: Declaration; script: string } {
  const { learner, users = {}, roles = {}, profiles = {} } = identities;
  const calls: Call[] = [
    ...Object.keys(users).map((UserName) => ({ Action: 'CreateUser', UserName })),
    // A trust policy may name only roles that exist, and two may name each other.
    ...Object.keys(roles).map((RoleName) => ({
      Action: 'CreateRole',
      RoleName,
      AssumeRolePolicyDocument: trustPolicy(identities, [`${IAM}:root`]),
    })),
    ...Object.entries(roles).map(([RoleName, { trusts, trust_condition: condition }]) => ({
      Action: 'UpdateAssumeRolePolicy',
      RoleName,
      PolicyDocument: trustPolicy(identities, trusts, condition),
    })),
    ...Object.entries(users).flatMap(([name, rights]) => callsFor('User', name, rights)),
    ...Object.entries(roles).flatMap(([name, rights]) => callsFor('Role', name, rights)),
  ];

  const keys = new Map<string, Key>();
  const credentials: string[] = [];
  const config = [section('default', {})];
  const all = Object.entries<{ user?: string; role?: string }>({ default: { user: learner }, ...profiles });
  for (const [name, { user, role }] of all) {
    if (role)
      config.push(section(`profile ${name}`, { role_arn: `${IAM}:role/${role}`, source_profile: 'default' }));
    if (!user) continue;
    const key = keys.get(user) ?? newKey(kindOf(identities, user), user);
    keys.set(user, key);
    credentials.push(
      section(name, {
        aws_access_key_id: key.AccessKeyId,
        aws_secret_access_key: key.SecretAccessKey,
        aws_session_token: key.SessionToken,
      }),
    );
  }
  const writes = Object.entries({ credentials, config }).map(
    ([file, sections]) => `cat >~/.aws/${file} <<'END'\n${sections.join('\n')}END\n`,
  );
  return {
    declaration: { calls, keys: [...keys.values()] },
    script: `umask 077\nmkdir -p ~/.aws\n${writes.join('')}`,
  };
}
