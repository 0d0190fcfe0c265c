/** A cookie, not local storage, so that the server draws the panes at their remembered widths. */
export const SPLIT_COOKIE = 'tfgarden_split';

const DEFAULT_PERCENT = 44;
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** The instructions' share of the width, in percent. */
export function splitOf(cookie: string | undefined): number {
  const percent = Number(cookie);
  return percent > 0 && percent < 100 ? percent : DEFAULT_PERCENT;
}

export function rememberSplit(percent: number): void {
  document.cookie = `${SPLIT_COOKIE}=${percent}; path=/attempts; max-age=${YEAR_SECONDS}; samesite=lax`;
}
