/** Whom a sandbox was made for. Running sandboxes carry these texts, so they must not change. */

const ATTEMPT = 'attempt:';

export const attemptOwner = (attemptId: string): string => ATTEMPT + attemptId;

export const isAttempts = (owner: string): boolean => owner.startsWith(ATTEMPT);

/** Labels are fixed at creation, so a sandbox from the pool keeps this owner whoever claims it. */
export const poolOwner = (replica?: string): string => (replica ? `pool:${replica}` : 'pool');

/** Another machine cannot tell a process by its pid, so a replica's throwaways go by its id. */
export const jobOwner = (replica: string): string => `job:${replica}`;

/** A setup or another throwaway, and so neither a learner's nor a spare. */
export const isJob = (owner: string): boolean => !/^(attempt|pool)\b/.test(owner);
