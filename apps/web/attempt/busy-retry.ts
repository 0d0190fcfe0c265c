/** Terraform in the background ends with no sign, so a view looks for it again, less and less often. */
export function busyRetryMs(triesSoFar: number): number {
  return Math.min(2000 * 1.5 ** triesSoFar, 30_000);
}
