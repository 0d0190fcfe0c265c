/** A Pod can neither ask for a limit on processes nor read the kubelet's, so each node's is found by trying. */
import { LRUCache } from 'lru-cache';
import { Problem } from '../../../core/problem';
import { KeyedLimit } from '../../shared/keyed-limit';
import { cloudStatus } from '../cloud';
import type { Sandbox } from '../driver';
import { outputOf } from '../exec';

const MOST_PROCESSES = 4096;
/** A node may be set up anew under its old name. */
const TRUST_MS = 60 * 60_000;

/** Each child ends at once, and holds its place until it is waited for. So this takes next to no memory. */
const COUNT = `
  use POSIX;
  $SIG{CHLD} = 'DEFAULT';
  my $made = 0;
  while ($made < $ARGV[0]) {
    my $child = fork;
    if (!defined $child) { $! == EAGAIN ? last : die "fork: $!" }
    _exit(0) if !$child;
    $made++;
  }
  1 while wait > 0;
  print $made;`;

export async function limitsProcesses(sandbox: Sandbox, most = MOST_PROCESSES): Promise<boolean> {
  const made = await outputOf(sandbox, 'checker', ['perl', '-e', COUNT, String(most)]);
  return Number.parseInt(String(made)) < most;
}

export class ProcessLimits {
  private readonly proved = new LRUCache<string, true>({ max: 10_000, ttl: TRUST_MS });
  private readonly turns = new KeyedLimit(1);

  /** For a new sandbox, before anyone has it. */
  assertOn(node: string, sandbox: Sandbox): Promise<void> {
    return this.turns.run(node, async () => {
      if (this.proved.has(node)) return;
      // The emulator shares the limit, and needs new threads while it starts.
      await cloudStatus(sandbox);
      if (!(await limitsProcesses(sandbox)))
        throw new Problem(
          `The node ${node} lets a sandbox start over ${MOST_PROCESSES} processes, so a fork bomb could take it down. ` +
            'Set podPidsLimit: 1024 on its kubelet.',
        );
      this.proved.set(node, true);
    });
  }
}
