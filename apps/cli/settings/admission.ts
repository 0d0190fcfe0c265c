import type { Option } from 'commander';
import { type AdmissionLimits, DEFAULT_LIMITS } from '../../lab/admission/limits';
import { minutes, setting, wholeNumber } from './option';

export type AdmissionSettings = Partial<AdmissionLimits>;

const count = wholeNumber(1, 100_000);

export const admissionOptions: Option[] = [
  setting(
    '--capacity <number>',
    'how many learners’ sandboxes run at once; the rest queue; required on Kubernetes (default: by the engine’s memory and cores)',
  ).argParser(count),
  setting('--sandboxes-per-learner <number>', 'past this, a learner’s least recently used sandbox is paused')
    .argParser(count)
    .default(DEFAULT_LIMITS.sandboxesPerLearner),
  setting('--sandboxes-per-address <number>', 'running or queued; a classroom shares one address')
    .argParser(count)
    .default(DEFAULT_LIMITS.sandboxesPerAddress),
  setting(
    '--starts-per-minute <number>',
    'starts, resumes, rewinds, skips, applied solutions and undos from one address',
  )
    .argParser(count)
    .default(DEFAULT_LIMITS.startsPerMinute),
  setting('--rounds-per-minute <number>', 'past this, an attempt’s checks are delayed and merged')
    .argParser(count)
    .default(DEFAULT_LIMITS.roundsPerMinute),
  setting(
    '--life-minutes <number>',
    'how long a sandbox lives at most, however much it is used (default: 240, or --idle-minutes if more)',
  ).argParser(minutes),
];
