import type { Lesson } from '../../core/lesson/schema';
import { COMMAND_LOG } from '../../core/sandbox-paths';
import { enforcesIam, stackOf } from '../../core/stacks/stacks';

const STOCK = { TFGARDEN_STOCK: '1', TF_CLI_CONFIG_FILE: '/etc/tfgarden/stock.terraformrc' };
/** To assume a profile's role, Terraform ignores the image's AWS_ENDPOINT_URL. */
const STS = { AWS_ENDPOINT_URL_STS: 'http://127.0.0.1:4566' };
/** The image's keys would come before those in `~/.aws`. To every AWS client, an empty one is none. */
const NO_KEYS = { AWS_ACCESS_KEY_ID: '', AWS_SECRET_ACCESS_KEY: '' };

/** What a lesson adds to the image's settings, wherever its Terraform runs. */
export function lessonEnv({ sandbox }: Lesson): Record<string, string> {
  return {
    ...(sandbox.provider_cache === false && STOCK),
    ...(enforcesIam(stackOf(sandbox)) && STS),
    ...(sandbox.identities && NO_KEYS),
  };
}

/** Has the AWS CLI, the SDKs and Terraform show the gateway a pass, in their User-Agent. Any keys will then do. */
export function administratorEnv(pass: string): Record<string, string> {
  const mark = `tfgarden-pass-${pass}`;
  return {
    AWS_EXECUTION_ENV: mark,
    TF_APPEND_USER_AGENT: mark,
    AWS_ACCESS_KEY_ID: 'test',
    AWS_SECRET_ACCESS_KEY: 'test',
  };
}

export function learnerEnv(lesson: Lesson): Record<string, string> {
  return { ...lessonEnv(lesson), TFGARDEN_COMMAND_LOG: COMMAND_LOG };
}
