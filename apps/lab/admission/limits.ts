/** What an operator can set. */
export interface AdmissionLimits {
  /** How many attempts may have a sandbox at once. By default, what the engine can carry. */
  capacity?: number;
  sandboxesPerLearner: number;
  /** Those that wait count too. */
  sandboxesPerAddress: number;
  /** For each address. */
  startsPerMinute: number;
  /** For each attempt. */
  roundsPerMinute: number;
  lifeMinutes: number;
}

/** A class of 40 behind one address can all click at once. */
export const DEFAULT_LIMITS: AdmissionLimits = {
  sandboxesPerLearner: 3,
  sandboxesPerAddress: 60,
  startsPerMinute: 60,
  roundsPerMinute: 30,
  lifeMinutes: 240,
};

export const MAX_WAITING = 500;
/** A waiting attempt with no socket and no request for this long has been given up. */
export const GONE_MS = 60_000;
/** A page holds up to three, and those that it has lost linger until their heartbeat fails. */
export const SOCKETS_PER_ATTEMPT = 24;
/** An address may hold this many for each sandbox that it may have. */
export const SOCKETS_PER_SANDBOX = 12;

/** So that one learner does not use up the starts of a whole classroom. */
export function startsPerLearner({ startsPerMinute }: AdmissionLimits): number {
  return Math.max(20, Math.ceil(startsPerMinute / 3));
}

const MEMBER = 'member ';

/**
 * In a class, each member counts as an address of their own, with one sandbox. So a class behind one router
 * uses nothing of that router's limits, and holds no more sandboxes than it has members.
 */
export const memberAddress = (classId: string, learner: string): string => `${MEMBER}${classId} ${learner}`;
export const isMemberAddress = (address: string | undefined): boolean => address?.startsWith(MEMBER) ?? false;
