import { uniq } from 'es-toolkit';
import type { Bundle } from '../../core/lesson/bundle';

/** Most types begin with the name of their service. These are the commonest that do not. */
const SERVICE_OF: Record<string, string> = {
  cloudwatch_log: 'logs',
  cloudwatch_event: 'events',
  instance: 'ec2',
  security: 'ec2',
  subnet: 'ec2',
  vpc: 'ec2',
};
const TYPE = /"aws_(cloudwatch_[a-z]+|[a-z\d]+)\w*"/g;

/** A guess at the AWS services that a lesson's code calls. A wrong one only costs time. */
export function servicesUsed({ files }: Bundle): string[] {
  const words = files
    .filter(({ path }) => path.endsWith('.tf'))
    .flatMap(({ base64 }) => [...Buffer.from(base64, 'base64').toString().matchAll(TYPE)])
    .map(([, word = '']) => word);
  // The provider asks who it is.
  return words.length ? uniq(['sts', ...words.map((word) => SERVICE_OF[word] ?? word)]) : [];
}
