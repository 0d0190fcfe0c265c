/** What a project for real AWS expects, and a sandbox lacks. */
import type { Identities } from '../../../core/lesson/identities';
import { uniqBy } from 'es-toolkit';
import { PROVED_TYPES } from '../../../core/stacks/proved-types';
import type { StackName } from '../../../core/stacks/stacks';
import { type Entry, find, inEffect, type Module, type Obstacle } from './module';
import { otherStack } from './versions';

/** As the cloud image's aws/catalog.py lists them. */
export const EMULATED_SERVICES =
  'dynamodb, ec2, events, iam, kms, logs, route53, s3, scheduler, secretsmanager, sns, sqs, ssm, sts';

/** The words after `aws_`. It lists what LocalStack is missing, since EC2's types start in too many ways to list. */
const LACKING = `
  acm acmpca alb amplify api_gateway apigatewayv2 appautoscaling appconfig appmesh apprunner appsync athena
  autoscaling backup batch bedrock bedrockagent budgets cloudformation cloudfront cloudtrail
  cloudwatch_composite_alarm cloudwatch_dashboard cloudwatch_metric codeartifact codebuild codecommit
  codedeploy codepipeline codestarconnections cognito config datasync db dms docdb dx ecr ecrpublic ecs efs eks
  elastic_beanstalk elasticache elasticsearch elb emr fsx globalaccelerator glue guardduty identitystore
  inspector2 iot kinesis lakeformation lambda launch_configuration lb lightsail macie2 memorydb mq msk mwaa
  neptune networkfirewall opensearch opensearchserverless organizations pipes ram rds redshift
  redshift_cluster redshiftserverless route53_resolver route53domains sagemaker securityhub service_discovery
  servicecatalog servicequotas ses sesv2 sfn shield ssoadmin synthetics transfer vpclattice waf wafregional
  wafv2 xray`
  .trim()
  .split(/\s+/);

/** Data sources that the provider answers by itself, whatever their service. */
const CALLS_NOTHING =
  /_(service_account|hosted_zone(_id)?|policy_document|canonical_user_id|prebuilt_ecr_image)$|^aws_(arn|default_tags|service|service_principal)$/;

const PROFILE_SETTINGS = [
  'profile',
  'shared_config_files',
  'shared_credentials_file',
  'shared_credentials_files',
];

interface Use {
  list: 'resources' | 'dataSources';
  at: Entry;
}

function usesIn({ ordinary }: Module): Use[] {
  const data = [...find(ordinary, 'data', '*'), ...find(ordinary, 'check', '*', 'data', '*')];
  return [
    ...find(ordinary, 'resource', '*').map((at): Use => ({ list: 'resources', at })),
    ...data.filter(({ name }) => !CALLS_NOTHING.test(name)).map((at): Use => ({ list: 'dataSources', at })),
  ].filter(({ at }) => at.name.startsWith('aws_'));
}

const isOf = (type: string, words: string): boolean => `${type}_`.startsWith(`aws_${words}_`);

/** `aws_alb` is another name of `aws_lb`. */
const usualName = (type: string): string => type.replace(/^aws_alb(?=_|$)/, 'aws_lb');

function complaint({ list, at: { name } }: Use, stack: StackName): string | undefined {
  const type = usualName(name);
  const isProvedOn = (other: StackName): boolean => PROVED_TYPES[other]?.[list].includes(type) ?? false;
  const proved = PROVED_TYPES[stack];
  const isLacking = LACKING.some(
    (words) => isOf(type, words) && !proved?.resources.some((other) => isOf(other, words)),
  );
  const lacks = `The AWS emulator lacks the service of ${name}. Remove it, or use a type`;
  if (!proved) return isLacking ? `${lacks} of ${EMULATED_SERVICES}.${otherStack(isProvedOn)}` : undefined;
  if (isProvedOn(stack)) return undefined;
  return isLacking
    ? `${lacks} that docs/aws-types.md lists.`
    : `${name} is not among the ${list === 'resources' ? 'resource types' : 'data sources'} that docs/aws-types.md lists, so the emulator may refuse it or forget its settings. See that it applies and then plans no change.`;
}

export function serviceObstacles(modules: Module[], stack: StackName): Obstacle[] {
  const obstacles = modules.flatMap(usesIn).flatMap((use): Obstacle[] => {
    const message = complaint(use, stack);
    return message ? [{ kind: 'resource', at: use.at, message }] : [];
  });
  return uniqBy(obstacles, ({ at }) => at.name);
}

export function profileObstacles(module: Module, identities?: Identities): Obstacle[] {
  const declared = ['default', ...Object.keys(identities?.profiles ?? {})];
  const providerSettings = (entries: Entry[]): { key: string; at: Entry }[] =>
    find(entries, 'provider', 'aws').flatMap(({ children }) => {
      const alias = find(children, 'alias')[0]?.text ?? '';
      return children.map((at) => ({ key: `${alias}.${at.name}`, at }));
    });
  const backends = inEffect(module, (entries) => find(entries, 'terraform', 'backend', '*'));
  const remoteStates = find(module.ordinary, 'data', 'terraform_remote_state', '*').filter(
    ({ children }) => find(children, 'backend')[0]?.text === 's3',
  );
  return [
    ...inEffect(module, providerSettings, ({ key }) => key).map(({ at }) => at),
    ...find(backends, 's3', '*'),
    ...find(remoteStates, '*', 'config', '*'),
  ]
    .filter(({ name, text }) => PROFILE_SETTINGS.includes(name) && text !== 'null' && text !== '')
    .filter(({ name, text }) => !identities || (name === 'profile' && text && !declared.includes(text)))
    .map((at) => ({
      kind: 'profile',
      at,
      message: identities
        ? `The lesson declares no profile "${at.text}". Add it to sandbox.identities.profiles.`
        : `The sandbox has no AWS profiles, and no shared config or credentials files. Remove ${at.name}: the emulator’s credentials are set already.`,
    }));
}
