/** `tfgarden images`, from the packed package, against a real registry. */
import { cp, mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { packageRoot } from '../../apps/lab/host/installation';
import { runProgram } from '../../apps/lab/host/programs';
import { openTestInstallation } from '../support/lab';
import { ACCOUNT, startRegistry } from '../support/registry';

/** It builds the server's image, and compresses 3 GB. */
const PUSH_MS = 1_500_000;
let scratch: string;
let registry: Awaited<ReturnType<typeof startRegistry>>;
let host: Awaited<ReturnType<typeof openTestInstallation>>;

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'tfgarden-images-'));
  [registry, host] = await Promise.all([startRegistry(scratch), openTestInstallation()]);
  const env = { ...process.env, TFGARDEN_SETTING_UP: '1' };
  await runProgram('npm', ['pack', '--loglevel=error', '--pack-destination', scratch], {
    cwd: packageRoot,
    env,
  });
  await runProgram('sh', ['-c', 'tar -xzf tfgarden-*.tgz --exclude=package/node_modules'], { cwd: scratch });
  await symlink(join(packageRoot, 'node_modules'), join(scratch, 'package', 'node_modules'));
});

afterAll(async () => {
  await Promise.all([registry?.stop(), host?.close()]);
  await rm(scratch, { recursive: true, force: true });
});

function run(program: string, ...args: string[]): Promise<{ stdout: string }> {
  const env = {
    ...process.env,
    DOCKER_CONFIG: join(scratch, 'docker'),
    TFGARDEN_DATA: host.installation.dataDir,
  };
  return runProgram(program, args, { cwd: scratch, env });
}

const images = (...args: string[]): Promise<{ stdout: string }> =>
  run(process.execPath, 'package/apps/cli/bootstrap/tfgarden.js', 'images', ...args);
const refusal = (text: string): object => ({ code: 2, stdout: '', stderr: expect.stringContaining(text) });

test.each(['garden', 'https://registry.invalid', 'registry.invalid/Garden', 'registry.invalid/garden:1'])(
  '%s is not taken for a registry',
  (given) => expect(images(given)).rejects.toMatchObject(refusal('such as registry.example.org/garden')),
);

test('a faulty lesson stops it', async () => {
  await mkdir(join(scratch, 'faulty', 'weed'), { recursive: true });
  await writeFile(join(scratch, 'faulty', 'weed', 'lesson.yaml'), 'format: 1\n');
  await expect(images(registry.host, '--lessons', 'faulty')).rejects.toMatchObject(refusal('weed'));
});

test('with no credentials, it says how to sign in', () =>
  expect(images(registry.host)).rejects.toMatchObject(refusal(`docker login ${registry.host}`)));

test(
  'signed in, it pushes a server with one’s own lessons, and prints only the values',
  { timeout: PUSH_MS },
  async () => {
    await run('docker', 'login', '--username', ACCOUNT.name, '--password', ACCOUNT.password, registry.host);
    await cp(join(packageRoot, 'tests/fixtures/lessons/notes'), join(scratch, 'own', 'my-notes'), {
      recursive: true,
    });
    const values = parse((await images(`${registry.host}/garden`, '--lessons', 'own')).stdout);
    const pushed = (name: string): unknown =>
      expect.stringMatching(`^${registry.host}/garden/${name}:[0-9a-f]{16}$`);
    const pair = { workspace: pushed('workspace'), cloud: pushed('cloud') };
    expect(values).toEqual({
      images: { server: pushed('server'), ...pair, stacks: { 'terraform-1.15': pair } },
    });
    expect((await run('docker', 'images', '--quiet', `${registry.host}/garden/*`)).stdout).toBe('');

    const references = [values.images, values.images.stacks['terraform-1.15']]
      .flatMap(Object.values)
      .filter((one) => typeof one === 'string');
    for (const reference of references) await run('docker', 'pull', '--quiet', reference);
    try {
      const inServer = [
        'run',
        '--rm',
        '--network=none',
        '--read-only',
        '--entrypoint=sh',
        values.images.server,
      ];
      const { stdout } = await run(
        'docker',
        ...inServer,
        '-ec',
        'tfgarden lint >&2; ls /opt/tfgarden/lessons',
      );
      expect(stdout).toBe('my-notes\n');
    } finally {
      await run('docker', 'rmi', ...references);
    }
    await run('test', '-f', 'package/infra/chart/templates/_settings.tpl');
  },
);
