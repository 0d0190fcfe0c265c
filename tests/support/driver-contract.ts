/** What the lab relies on, of any driver. */
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { cloudStatus } from '../../apps/lab/sandboxes/cloud';
import { imagesFor, type Role, type Sandbox, type SandboxDriver } from '../../apps/lab/sandboxes/driver';
import { limitsProcesses } from '../../apps/lab/sandboxes/kubernetes/process-limit';
import { LIMITS, ROLES } from '../../apps/lab/sandboxes/limits';

export interface Subject {
  driver: SandboxDriver;
  /** As another server would have, of this installation unless another is named. */
  another(options?: { installation?: string; images?: SandboxDriver['images'] }): SandboxDriver;
}

const OWNER = 'attempt:0b9c1f0e-5d57-4f4e-9d0b-3a8f1c2d4e5f';
const MB = 2 ** 20;
export const PATIENT = { timeout: 60_000, interval: 100 };

export async function ask(sandbox: Sandbox, role: Role, script: string): Promise<string> {
  return String((await sandbox.exec(role, ['sh', '-c', script])).stdout).trim();
}

/** Returns the sandbox that the cases share, for the driver's own cases to look at. */
export function driverContract(subject: () => Subject): () => Sandbox {
  let sandbox: Sandbox;
  const sh = (script: string) => ['sh', '-c', script];
  const listingOf = async (id: string, driver = subject().driver) =>
    (await driver.list()).find((listing) => listing.id === id);

  beforeAll(async () => {
    sandbox = await subject().driver.create(OWNER);
  });

  describe('a command', () => {
    test('gives its status and both outputs, and gets its words as they are', async () => {
      const words = ['a b', '', '&x=%20+', 'é\n"'];
      const script = 'printf "[%s]" "$@"; echo complaint >&2; exit 7';
      const result = await sandbox.exec('workspace', [...sh(script), 'sh', ...words]);
      expect({ ...result, stdout: String(result.stdout) }).toEqual({
        exitCode: 7,
        stdout: words.map((word) => `[${word}]`).join(''),
        stderr: 'complaint\n',
      });
      expect((await sandbox.exec('cloud', ['absent'])).exitCode).toBe(127);
    });

    test('carries bytes both ways, and still answers after its input has ended', async () => {
      const stdin = randomBytes(8 * MB);
      const options = { stdin, maxOutputBytes: 9 * MB };
      const { stdout, stderr } = await sandbox.exec('checker', sh('cat; sleep 0.2; echo end >&2'), options);
      const digest = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');
      expect([digest(stdout), stderr]).toEqual([digest(stdin), 'end\n']);
    });

    test('may end without reading all its input', async () => {
      const script = 'head -c 10 >/dev/null; echo enough >&2; exit 3';
      const result = await sandbox.exec('checker', sh(script), { stdin: Buffer.alloc(100_000) });
      expect(result).toMatchObject({ exitCode: 3, stderr: expect.stringMatching(/^enough\n/) });
    });

    test('is bounded in time and in output', async () => {
      await expect(sandbox.exec('workspace', ['sleep', '987'], { timeoutMs: 200 })).rejects.toThrow('0.2 s');
      await expect(sandbox.exec('workspace', ['yes'], { maxOutputBytes: 1000 })).rejects.toThrow(
        '1000 bytes',
      );
      await expect.poll(() => ask(sandbox, 'workspace', 'pgrep -cxf "sleep 987"'), PATIENT).toBe('0');
    });
  });

  describe('a channel', () => {
    test('holds back a process whose output is not read, and loses none of it', async () => {
      const channel = await sandbox.open('workspace', sh(`head -c ${96 * MB} /dev/zero; touch /tmp/printed`));
      channel.stderr.resume();
      await sleep(1500);
      expect(await ask(sandbox, 'workspace', 'ls /tmp')).not.toContain('printed');
      expect(channel.stdout.readableLength).toBeLessThan(MB);
      let bytes = 0;
      for await (const chunk of channel.stdout) bytes += chunk.length;
      expect([bytes, await channel.exitCode()]).toEqual([96 * MB, 0]);
    });

    test('holds back a writer whose input is not read', async () => {
      const channel = await sandbox.open('workspace', sh('until rm /tmp/go; do sleep 0.1; done 2>&-; wc -c'));
      channel.stderr.resume();
      let written = false;
      channel.stdin.end(Buffer.alloc(96 * MB), () => (written = true));
      await sleep(1500);
      expect(written).toBe(false);
      await ask(sandbox, 'workspace', 'touch /tmp/go');
      expect(await text(channel.stdout)).toBe(`${96 * MB}\n`);
    });

    test('can be a terminal, of a size that changes', async () => {
      const script = 'echo up; until [ "$(stty size)" = "31 97" ]; do sleep 0.05; done; echo sized; exit 5';
      const channel = await sandbox.open('workspace', ['timeout', '--foreground', '30', ...sh(script)], {
        tty: true,
      });
      await once(channel.stdout, 'readable');
      await channel.resize({ cols: 97, rows: 31 });
      expect(await Promise.all([text(channel.stdout), text(channel.stderr)])).toEqual([
        'up\r\nsized\r\n',
        '',
      ]);
      expect(await channel.exitCode()).toBe(5);
    });

    test('when closed, ends its outputs and the input of its process, which goes on', async () => {
      const channel = await sandbox.open('workspace', sh('echo up; cat; sleep 0.2; touch /tmp/went-on'));
      await once(channel.stdout, 'readable');
      channel.close();
      await Promise.all([text(channel.stdout), text(channel.stderr)]);
      await expect.poll(() => ask(sandbox, 'workspace', 'ls /tmp'), PATIENT).toContain('went-on');
    });
  });

  describe.each(ROLES)('the %s', (role) => {
    test('is locked down, and reaps orphans', async () => {
      const look = 'grep -E "^(CapBnd|NoNewPrivs|Seccomp):" /proc/self/status; grep " / " /proc/mounts';
      expect(await ask(sandbox, role, look)).toMatch(
        /^CapBnd:\s+0+\nNoNewPrivs:\s+1\nSeccomp:\s+2\n\S+ \/ \S+ ro,/,
      );
      const orphan = await ask(sandbox, role, 'sleep 0.1 >/dev/null 2>&1 & echo $!');
      await expect
        .poll(() => ask(sandbox, role, `test -e /proc/${orphan} || echo reaped`), PATIENT)
        .toBe('reaped');
    });

    test('has its memory limit, and can write only to folders of a fixed size', async () => {
      const { memoryMb, tmpfsMb } = LIMITS[role];
      const limit = 'cd /sys/fs/cgroup; cat memory.max memory/memory.limit_in_bytes';
      expect(await ask(sandbox, role, limit)).toBe(String(memoryMb * MB));
      const writable = `for path in $(cut -d" " -f2 /proc/mounts | grep -vE "^/(proc|sys|dev/mqueue)"); do
        [ -w $path ] && [ ! -c $path ] && df -m --output=target,size $path | tail -n 1; done`;
      const sizes = (await ask(sandbox, role, writable)).split('\n').map((line) => line.split(/ +/));
      expect(Object.fromEntries(sizes.map(([path, size]) => [path, Number(size)]))).toEqual({
        ...tmpfsMb,
        '/dev/shm': 4,
      });
    });
  });

  describe('the containers', () => {
    test('share their loopback', async () => {
      await cloudStatus(sandbox);
      for (const role of ['workspace', 'checker'] as const)
        expect((await sandbox.exec(role, ['socat', '-u', '/dev/null', 'TCP:127.0.0.1:4566'])).exitCode).toBe(
          0,
        );
    });

    test('share no file and no process', async () => {
      const marks = '/dev/shm/mark /tmp/mark /run/tfgarden/mark';
      const look = `ls ${marks} | wc -l; grep -las "^sleep.654" /proc/*/cmdline | wc -l`;
      await ask(sandbox, 'checker', `touch ${marks}; setsid --fork sleep 654 >/dev/null 2>&1`);
      await expect.poll(() => ask(sandbox, 'checker', look), PATIENT).toBe('3\n1');
      for (const role of ['workspace', 'cloud'] as const) expect(await ask(sandbox, role, look)).toBe('0\n0');
    });

    test.each(['workspace', 'checker'] as const)(
      'the %s cannot make the engine read its output',
      async (role) => {
        expect(await ask(sandbox, role, 'readlink /proc/1/fd/1 /proc/1/fd/2')).toBe('/dev/null\n/dev/null');
      },
    );

    test('have a limit on processes, which trying finds and leaves free', async () => {
      await cloudStatus(sandbox);
      expect([await limitsProcesses(sandbox), await limitsProcesses(sandbox, 100)]).toEqual([true, false]);
    });

    test('a full folder stops the write, and nothing else', async () => {
      const fill = `head -c ${65 * MB} /dev/zero 2>&1 >~/big; rm ~/big`;
      expect(await ask(sandbox, 'workspace', fill)).toContain('No space left');
      await sandbox.prioritise();
      expect(await listingOf(sandbox.id)).toMatchObject({ whole: true });
    });
  });

  describe('sandboxes', () => {
    test('are users of their own to the host, with the usual names', async () => {
      const neighbour = await subject().driver.create('test');
      try {
        const onHost = `awk -v id=$(id -u) 'id >= $1 && id < $1 + $3 { printf "%.0f", id - $1 + $2 }' /proc/self/uid_map`;
        const ids = await Promise.all(
          [sandbox, neighbour].flatMap((one) => [ask(one, 'workspace', onHost), ask(one, 'checker', onHost)]),
        );
        expect(new Set(ids).size).toBe(4);
        expect(Math.min(...ids.map(Number))).toBeGreaterThan(65_535);
        const names = 'whoami; id -gn; touch ~/own; chown student: ~/own && stat -c %U ~/own; rm ~/own';
        expect(await ask(sandbox, 'workspace', names)).toBe('student\nstudent\nstudent');
        expect(await ask(sandbox, 'checker', 'whoami')).toBe('checker');
      } finally {
        await neighbour.destroy();
      }
    });

    test('are listed to their own installation only, and as outdated once the images change', async () => {
      const { driver, another } = subject();
      const listing = await listingOf(sandbox.id);
      expect(listing).toMatchObject({ owner: OWNER, whole: true, outdated: false });
      expect(Math.abs(Date.now() - Number(listing?.createdAt))).toBeLessThan(600_000);
      expect(await another({ installation: 'stranger' }).list()).toEqual([]);
      const upgraded = another({
        images: { 'terraform-1.9': { ...imagesFor(driver.images, {}), cloud: 'newer' } },
      });
      expect(await listingOf(sandbox.id, upgraded)).toMatchObject({ whole: true, outdated: true });
    });

    test('are whole to another server at once, not whole once a container dies, and then gone', async () => {
      const { driver, another } = subject();
      const other = another();
      await other.list();
      const places: unknown[] = [];
      const patience = {
        onWaiting: (place: unknown) => places.push(place),
        signal: new AbortController().signal,
      };
      const { id } = await driver.create('pool', undefined, patience);
      expect([await listingOf(id, other), places]).toMatchObject([{ owner: 'pool', whole: true }, []]);

      const adopted = other.get(id);
      const channel = await adopted.open('workspace', ['cat']);
      // The container ends under the command, which may then give no status.
      await ask(adopted, 'cloud', 'kill -9 $(cat /proc/1/task/1/children)').catch(() => undefined);
      await expect.poll(() => listingOf(id), PATIENT).toMatchObject({ whole: false });
      await expect(adopted.exec('cloud', ['true'])).rejects.toThrow();
      expect(await ask(adopted, 'workspace', 'echo still here')).toBe('still here');

      await Promise.all([adopted.destroy(), other.get(id).destroy()]);
      expect([await listingOf(id), await listingOf(id, other)]).toEqual([undefined, undefined]);
      await Promise.all([text(channel.stdout), text(channel.stderr)]);
      await expect(adopted.exec('workspace', ['true'])).rejects.toThrow();
      await adopted.destroy();
    });

    test('come with the stack that is asked for, whose names lead to the loopback', async () => {
      const { driver } = subject();
      const newer = await driver.create('test', { stack: 'terraform-1.15' });
      try {
        for (const role of ['workspace', 'checker'] as const) {
          expect(await ask(newer, role, 'terraform version')).toContain('v1.15.');
          expect(await ask(newer, role, 'getent hosts 000000000000.localhost')).toContain('127.0.0.1');
        }
        expect(await ask(sandbox, 'workspace', 'terraform version')).toContain('v1.9.');
        expect(await listingOf(newer.id)).toMatchObject({ whole: true, outdated: false });
        const { workspace: image } = imagesFor(driver.images, {});
        await expect(driver.identify({ stack: 'terraform-1.15', image })).rejects.toThrow('version or stack');
      } finally {
        await newer.destroy();
      }
    });

    test('take an operator’s image only if it comes from the workspace image', async () => {
      const { driver } = subject();
      const before = await driver.list();
      expect(await driver.identify({ image: imagesFor(driver.images, {}).workspace })).toMatch(
        /sha256:[\da-f]{64}$/,
      );
      await expect(driver.create('test', { image: imagesFor(driver.images, {}).cloud })).rejects.toThrow(
        /built from .* workspace image/,
      );
      await expect(driver.create('test', { image: 'tfgarden.invalid/absent:1' })).rejects.toThrow(
        'tfgarden.invalid/absent:1',
      );
      expect(await driver.list()).toEqual(before);
    });
  });

  return () => sandbox;
}
