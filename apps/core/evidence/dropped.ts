/** How Go, the AWS CLI and curl say that a connection to one of the emulators' ports broke. */
const ENDPOINT = String.raw`(127\.0\.0\.1|localhost):456[67]\b`;
const DROPPED = new RegExp(
  [
    String.raw`${ENDPOINT}.{0,300}?(connection reset|connection refused|broken pipe|\bEOF\b|server closed idle connection|use of closed network connection)`,
    String.raw`(Connection was closed|Could not connect to the endpoint).{0,100}?${ENDPOINT}`,
  ].join('|'),
);

export const DROPPED_TRIES = 3;

/** Such a failure is ours, and says nothing of the learner's work. */
export function isDropped(output: string): boolean {
  return DROPPED.test(output.replaceAll(/[\s│]+/g, ' '));
}
