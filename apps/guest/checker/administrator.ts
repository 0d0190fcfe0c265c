/** The settings with which a program acts as the cloud's administrator. A stack that refuses nobody has none. */
export const administrator: { env?: Record<string, string> } = {};

const REFUSED =
  /AccessDenied|not authorized|Forbidden|StatusCode: 40[13]\b|UnrecognizedClient|InvalidSignature|ExpiredToken|No valid credential sources/;

/** Whether the administrator might fare better. */
export function isRefused(printed: string): boolean {
  return REFUSED.test(printed.replaceAll(/\s+/g, ' '));
}
