import { omit } from 'es-toolkit';

/**
 * `env` makes a program act as the cloud's administrator, and a stack that refuses nobody has none.
 * `isAnother` says that the lesson makes the learner someone else.
 */
export const administrator: { env?: Record<string, string>; isAnother?: boolean } = {};

/** With the learner's own keys, so that code which asks who it is plans the same values. */
export function passOnly(env: Record<string, string>): Record<string, string> {
  return omit(env, ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY']);
}

const REFUSED =
  /AccessDenied|not authorized|Forbidden|StatusCode: 40[13]\b|UnrecognizedClient|InvalidSignature|ExpiredToken|No valid credential sources/;

/** Whether the administrator might fare better. */
export function isRefused(printed: string): boolean {
  return REFUSED.test(printed.replaceAll(/\s+/g, ' '));
}
