/** What the server and the guest share besides messages. It is apart from them so that the guest need not load zod. */
import { asText, type Facts } from './fields/facts';

/** Unless the operator sets another limit. */
export const MAX_FILES_BYTES = 32 * 1024 * 1024;
/** The highest such limit. The files must fit a home folder of 64 MB, with room to work. */
export const MAX_SNAPSHOT_MB = 48;
export const MAX_FILES_COUNT = 10_000;

/** The arguments of `tar` that put a learner's files back as they were. */
export const UNTAR = ['-xp', '-C', '/', '--delay-directory-restore', '--warning=none'];

/** Facts as the environment of an author's script. */
export function factVariables(facts: Facts): Record<string, string> {
  return Object.fromEntries(
    Object.entries(facts).map(([name, value]) => [`FACT_${name.toUpperCase()}`, asText(value)]),
  );
}
