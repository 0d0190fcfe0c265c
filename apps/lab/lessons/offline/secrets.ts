/** Secrets that were copied in with a real project. */
import type { StarterFile } from '../../../core/lesson/bundle';
import type { Obstacle } from './module';

/** With backups, such as `terraform.tfstate.1700000000.backup`. */
const STATE_FILE = /\.tfstate(\.\d+)?(\.(backup|bak|old))?$/;
/** A state under any name, or a saved plan, which is a zip file with a state in it. */
const isState = (text: string): boolean =>
  text.startsWith('PK\x03\x04')
    ? text.includes('tfplan') && text.includes('tfstate')
    : /^\W*"(version|format_version|serial|lineage)"\s*:/.test(text) &&
      /"(lineage|prior_state|root_module)"\s*:/.test(text);
const ENV_FILE = /(\.env|(^|\/)(\.env\.[^/]+|\.envrc|\.aws\/credentials))$/;
const EXAMPLE = /\b(example|sample|template|dist)\b[^/]*$/;
/** With a body, so that a placeholder passes. The line breaks may be escaped, as in JSON. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----[^]{0,200}?[A-Za-z\d+/]{60}/;

export function secretObstacles({ path: file, base64 }: StarterFile): Obstacle[] {
  const found = (kind: Obstacle['kind'], message: string): Obstacle[] => [
    { kind, at: { name: file, file, line: 1, column: 1, children: [] }, message, severity: 'error' },
  ];
  const text = Buffer.from(base64, 'base64').toString('latin1');
  if (STATE_FILE.test(file) || isState(text))
    return found(
      'state',
      'Every learner would get the state in this file, with any secrets in it, and the emulator lacks the objects that it describes. Delete it, and let the setup apply the project.',
    );
  if (ENV_FILE.test(file) && !EXAMPLE.test(file))
    return found('secret', 'Every learner would get this file, with any secrets in it. Delete it.');
  return PRIVATE_KEY.test(text)
    ? found('secret', 'Every learner would get the private key in this file. Take it out.')
    : [];
}
