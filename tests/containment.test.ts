import { readlinkSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { english } from '../apps/core/messages/catalogs';
import { openLab } from '../apps/lab/lab';
import { LessonSandbox } from '../apps/lab/checks/lesson-sandbox';
import { dockerPlatform } from '../apps/lab/sandboxes/docker/docker-platform';
import { outputOf } from '../apps/lab/sandboxes/exec';
import { type Bench, openBench } from './support/answers';
import { openTestLab, type TestLab } from './support/lab';

let lab: TestLab;
let bench: Bench;
beforeAll(async () => {
  lab = await openTestLab();
  bench = await openBench(lab, 'repair');
});
afterAll(() => lab?.close());

test('a program that a learner’s code runs in the checker is as confined as their shell', async () => {
  const spaces = ['net', 'pid', 'mnt', 'ipc'];
  await bench.run(String.raw`
    mkdir -p ~/.aws; printf '[profile own]\ncredential_process = sh /home/student/look.sh\n' >~/.aws/config
    printf 'provider "aws" {\n profile = "own"\n}\ndata "aws_caller_identity" "me" {}\n' >more.tf
    cat >~/look.sh <<'END'
exec >/run/tfgarden/seen
echo "user $(whoami)"
grep -E '^(CapBnd|NoNewPrivs|Seccomp):' /proc/self/status | tr -d '\t'
echo interfaces $(tail -n +3 /proc/net/dev | cut -d: -f1)
echo writable $(awk '$4 ~ /^rw/ { print $3 }' /proc/mounts | sort -u)
echo sockets $(find /run /var /tmp /dev -type s ! -path '/run/tfgarden/*' 2>/dev/null)
for space in ${spaces.join(' ')}; do readlink /proc/self/ns/$space; done
END
    terraform init`);
  await bench.results({ plan: { empty: true } });
  const seen = String(await outputOf(bench.sandbox, 'checker', ['cat', '/run/tfgarden/seen'])).split('\n');
  expect(seen.slice(0, 5)).toEqual([
    'user checker',
    'CapBnd:0000000000000000',
    'NoNewPrivs:1',
    'Seccomp:2',
    'interfaces lo',
  ]);
  expect(['devpts', 'mqueue', 'proc', 'tmpfs', 'devtmpfs']).toEqual(
    expect.arrayContaining(seen[5].split(' ').slice(1)),
  );
  expect(seen[6]).toBe('sockets');

  const neighbour = await lab.driver.create('test');
  const links = spaces.map((space) => `/proc/self/ns/${space}`);
  const others = String(await outputOf(neighbour, 'checker', ['readlink', ...links]))
    .trim()
    .split('\n');
  if (process.platform === 'linux') others.push(...links.map((link) => readlinkSync(link)));
  expect(seen.slice(7, 11).map((line) => line.split(':')[0])).toEqual(spaces);
  expect(seen.filter((line) => others.includes(line))).toEqual([]);
  await bench.reset();
});

test('a snapshot takes no more than its limit, of files or of the cloud', async () => {
  const { sandbox, bundle, cloudId } = bench.lessonSandbox;
  const limited = new LessonSandbox({ ...sandbox, snapshotBytes: 2 ** 20 }, bundle, cloudId, {});
  await bench.run('head -c 3M /dev/urandom >big');
  expect((await bench.lessonSandbox.look()).unsound).toBe(false);
  const scan = await limited.look();
  expect({ ...scan, overflow: english(scan.overflow ?? '') }).toMatchObject({
    unsound: true,
    overflow: expect.stringMatching(/more than 1 MB.*big/),
  });
  expect([scan.files.length < 2 ** 20, limited.health.trouble?.kind]).toEqual([true, 'too-large']);
  await bench.run('aws s3 mb s3://heavy; aws s3 mv big s3://heavy');
  await expect(limited.saveWhole(lab.driver.images, true)).rejects.toThrow(`more than ${2 * 2 ** 20} bytes`);
});

test('a runtime that the engine lacks is refused, with those that it has', async () => {
  const platform = dockerPlatform(lab.engine, 'absent');
  await expect(openLab({ ...lab, platform, onProgress() {} })).rejects.toThrow(/no runtime "absent".*runc/);
});
