/** Terraform's errors assume a real machine. These add what a learner in a sandbox can do about them. */
import { mentions } from '../../core/evidence/mentions';
import { type Message, msg, type Text } from '../../core/messages/message';

const ADVICE: { signs: string[]; text: Message }[] = [
  {
    signs: [
      'remote module registry',
      'Failed to download module',
      'Error loading version information',
      'Invalid registry module',
    ],
    text: msg('advice.modules'),
  },
  {
    signs: ['was not found in any of the search locations', 'no available releases match'],
    text: msg('advice.providers'),
  },
  {
    signs: ['ServiceNotEmulated'],
    text: msg('advice.awsService'),
  },
  {
    signs: ['ResourceTypeNotEmulated'],
    text: msg('advice.azureType'),
  },
  {
    signs: ['permission denied', 'Failed to read file', 'could not be read'],
    text: msg('advice.permissions'),
  },
  {
    signs: ['input is disabled'],
    text: msg('advice.backend'),
  },
  {
    signs: ['Provider dependency changes detected', 'Inconsistent dependency lock file'],
    text: msg('advice.lockFile'),
  },
  {
    signs: [
      'state file could not be parsed',
      'Unsupported state file format',
      'Failed to load state',
      'Error loading the state',
      'state file does not have',
    ],
    text: msg('advice.state'),
  },
];

export function adviceFor(failure: string): Message | undefined {
  return ADVICE.find(({ signs }) => signs.some((sign) => mentions(failure, sign)))?.text;
}

export function withAdvice(failure: string): Text {
  const advice = adviceFor(failure);
  // First, so that it survives when a long diagnostic is cut short.
  return advice ? [advice, '\n\n', failure] : failure;
}
