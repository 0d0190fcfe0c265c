import type { Lesson } from '../../core/lesson/schema';
import { COMMAND_LOG } from '../../core/sandbox-paths';

/** What a lesson adds to the image's settings, wherever its Terraform runs. */
export function lessonEnv({ sandbox }: Lesson): Record<string, string> {
  return sandbox.provider_cache === false
    ? { TFGARDEN_STOCK: '1', TF_CLI_CONFIG_FILE: '/etc/tfgarden/stock.terraformrc' }
    : {};
}

/** Has the AWS CLI, the SDKs and Terraform show the gateway a pass, in their User-Agent. */
export function passEnv(pass: string): Record<string, string> {
  const mark = `tfgarden-pass-${pass}`;
  return { AWS_EXECUTION_ENV: mark, TF_APPEND_USER_AGENT: mark };
}

export function learnerEnv(lesson: Lesson): Record<string, string> {
  return { ...lessonEnv(lesson), TFGARDEN_COMMAND_LOG: COMMAND_LOG };
}
