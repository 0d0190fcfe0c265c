/** Terraform's errors assume a real machine. These add what a learner in a sandbox can do about them. */
import { findKey } from 'es-toolkit';
import { mentions } from '../../core/evidence/mentions';
import { type Message, msg, type Text } from '../../core/messages/message';

/** The phrases that call for each `advice.` message. The first that fits is given. */
const SIGNS = {
  modules: [
    'remote module registry',
    'Failed to download module',
    'Module not found',
    'Unresolvable module version constraint',
    'Error loading version information',
    'Invalid registry module',
  ],
  providers: ['was not found in any of the search locations', 'no available releases match'],
  awsService: ['ServiceNotEmulated'],
  azureType: ['ResourceTypeNotEmulated'],
  credentials: [
    'is not authorized to perform',
    'api error Forbidden',
    'No valid credential sources',
    'InvalidClientTokenId',
  ],
  permissions: ['permission denied', 'Failed to read file', 'could not be read'],
  backend: ['input is disabled'],
  lockFile: ['Provider dependency changes detected', 'Inconsistent dependency lock file'],
  state: [
    'state file could not be parsed',
    'Unsupported state file format',
    'Failed to load state',
    'Error loading the state',
    'state file does not have',
  ],
};

export function adviceFor(failure: string): Message | undefined {
  const topic = findKey(SIGNS, (signs) => signs.some((sign) => mentions(failure, sign)));
  return topic && msg(`advice.${topic}`);
}

export function withAdvice(failure: string): Text {
  const advice = adviceFor(failure);
  // First, so that it survives when a long diagnostic is cut short.
  return advice ? [advice, '\n\n', failure] : failure;
}
