/** The programs whose runs a `command` check can ask about. */
export const LOGGED_PROGRAMS = ['terraform', 'aws', 'az', 'jq', 'diff', 'dot', 'git'] as const;
