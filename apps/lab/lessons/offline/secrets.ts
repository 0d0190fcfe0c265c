/** Secrets that were copied in with a real project. */
import type { StarterFile } from '../../../core/lesson/bundle';
import type { Obstacle } from './module';

/** With backups, such as `terraform.tfstate.1700000000.backup`. */
const STATE_FILE = /\.tfstate(\.\d+)?(\.(backup|bak|old))?$/;
const ENV_FILE = /(^|\/)\.env(\.(?!(example|sample|template|dist)$)[^/]+)?$/;
/** With a body, so that a placeholder passes. The line breaks may be escaped, as in JSON. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----[^]{0,200}?[A-Za-z\d+/]{60}/;

export function secretObstacles({ path: file, base64 }: StarterFile): Obstacle[] {
  const found = (kind: Obstacle['kind'], message: string): Obstacle[] => [
    { kind, at: { name: file, file, line: 1, column: 1, children: [] }, message, severity: 'error' },
  ];
  if (STATE_FILE.test(file))
    return found(
      'state',
      'Every learner would get this state file, with any secrets in it, and the emulator lacks the objects that it describes. Delete it, and let the setup apply the project.',
    );
  if (ENV_FILE.test(file))
    return found('secret', 'Every learner would get this file, with any secrets in it. Delete it.');
  return PRIVATE_KEY.test(Buffer.from(base64, 'base64').toString('latin1'))
    ? found('secret', 'Every learner would get the private key in this file. Take it out.')
    : [];
}
