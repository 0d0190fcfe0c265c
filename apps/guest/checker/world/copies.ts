/** What the learner has stored in the cloud by hand, which no state shows. */
import type { Write } from '../../../core/judge/trail';
import { STORED, type Text } from '../../../core/rules/secrets';
import { run } from '../../process';
import { STATE_OR_PLAN } from './texts';

const MAX_READ = 10;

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

export async function storedByHand(trail: Write[]): Promise<Text[]> {
  const readable = trail.filter(
    (write) => write.caller !== 'terraform' && !write.refused && readingOf(write),
  );
  const texts: Text[] = [];
  for (const write of readable.slice(-MAX_READ)) {
    const args = [...(readingOf(write) ?? []), `--region=${write.region ?? 'us-east-1'}`];
    // One that has gone since prints nothing, and one that is too long is read as far as the limit.
    const { stdout: text } = await run('aws', args, { cwd: '/', timeoutMs: 30_000, maxOutputBytes: 2 ** 20 });
    const at = [write.service, ...Object.values(write.object)].join(' ');
    if (!STATE_OR_PLAN.test(text)) texts.push({ kind: `${STORED}${at}`, at, text, done: true });
  }
  return texts;
}
