/** State that was copied in with a real project. */
import type { Obstacle } from './module';

/** With backups, such as `terraform.tfstate.1700000000.backup`. */
const STATE_FILE = /\.tfstate(\.\d+)?(\.(backup|bak|old))?$/;

export function stateObstacles(paths: string[]): Obstacle[] {
  return paths
    .filter((path) => STATE_FILE.test(path))
    .map((file) => ({
      kind: 'state',
      at: { name: file, file, line: 1, column: 1, children: [] },
      message:
        'Every learner would get this state file, with any secrets in it, and the emulator lacks the objects that it describes. Delete it, and let the setup apply the project.',
    }));
}
