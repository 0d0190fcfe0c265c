/** What the learner has stored in the cloud by hand, which no state shows. */
import { uniqBy } from 'es-toolkit';
import type { Write } from '../../../core/evidence/trail';
import { STORED, type Text } from '../../../core/rules/secrets';
import { run } from '../../process';
import { administrator } from '../administrator';
import { STATE_OR_PLAN } from './texts';

/** Each takes a run of the AWS CLI. */
export const MAX_READ = 30;
const MAX_BYTES = 2 ** 20;
const READING = { cwd: '/', timeoutMs: 30_000, maxOutputBytes: MAX_BYTES };

/** The AWS CLI's arguments that print it. Without decryption, a SecureString prints no secret. */
function readingOf({ service, call, object }: Write): string[] | undefined {
  if (service === 'ssm' && call === 'PutParameter')
    return [
      ...['ssm', 'get-parameter', `--name=${object.Name}`, '--output=text'],
      '--query=[Parameter][?Type!=`SecureString`].Value',
    ];
  if (service === 's3' && /^(Put|Copy)Object$/.test(call))
    return ['s3', 'cp', `s3://${object.Bucket}/${object.Key}`, '-'];
  return undefined;
}

function placeOf({ service, object }: Write): string {
  return [service, ...Object.values(object)].join(' ');
}

/** The last write to each that is still there, the oldest first. */
export function writtenByHand(trail: Write[]): Write[] {
  const writes = trail.filter(
    (write) =>
      !write.refused &&
      (/^Delete(Object|Parameter)$/.test(write.call) || (write.caller !== 'terraform' && readingOf(write))),
  );
  // A bucket is the same from any region.
  const keyOf = (write: Write): string => `${write.service === 's3' ? '' : write.region} ${placeOf(write)}`;
  return uniqBy(writes.toReversed(), keyOf).filter(readingOf).reverse();
}

export async function storedByHand(written: Write[]): Promise<Text[]> {
  const texts: Text[] = [];
  for (const write of written.slice(-MAX_READ)) {
    const args = [...(readingOf(write) ?? []), `--region=${write.region ?? 'us-east-1'}`];
    const { stdout: text, stderr, cutOff } = await run('aws', args, { ...READING, env: administrator.env });
    // One that has gone since prints nothing, and one that is too long is read as far as the limit.
    const failed = cutOff && cutOff.key !== 'failure.printedTooMuch';
    if (failed || /Could not connect|Connection was closed/.test(stderr))
      throw new Error(`${placeOf(write)} could not be read.`);
    if (!STATE_OR_PLAN.test(text))
      texts.push({ kind: STORED + write.service, at: placeOf(write), text, done: true });
  }
  return texts;
}
