/** What a learner is shown of their own stored data. Times are ISO 8601. */

export interface AttemptListing {
  id: string;
  title: string;
  /** Of the title. */
  language: string;
  startedAt: string;
  finished: boolean;
  hasFiles: boolean;
  /** It has no files because they expired. */
  filesExpired?: boolean;
}

export interface YourData {
  /** Newest first. */
  attempts: AttemptListing[];
  /** Absent when there is no private link. */
  linkMadeAt?: string;
  /** Another browser has access through a link, which it may have revoked since. */
  shared?: true;
  /** How long an unused attempt keeps its files. Absent when they never expire. */
  keepDays?: number;
}

/** What opening a private link would do. */
export interface LinkPreview {
  /** This browser has that progress already. */
  same: boolean;
  /** The number of attempts behind the link. */
  there: number;
  /** The number of this browser's own, which would join them. */
  here: number;
}

/** The longest that browsers keep a cookie. */
export const COOKIE_DAYS = 400;
/** Only the site itself can set a cookie whose name begins so, and only over HTTPS. */
export const HOST_ONLY = '__Host-';
/** Tells the pages that this browser has lost its learner, so that they clear what they kept. */
export const FAREWELL_COOKIE = 'tfgarden_farewell';
export type Farewell = 'deleted' | 'revoked';
