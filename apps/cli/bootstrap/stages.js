import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { takeLock } from '../../lab/host/holds.js';
import { bundleGuest, bundleProgram } from './bundles.js';
import { root, run, SetupError, tool } from './checkout.js';
import { dependenciesInstalled, installDependencies } from './dependencies.js';
import { MESSAGE_TYPES, MESSAGES, writeMessageTypes } from './message-types.js';

/**
 * @typedef {object} Stage
 * @property {string} title
 * @property {() => boolean} isDone
 * @property {() => Promise<boolean>} run
 */

const STATE = join(root, '.setup');
const NOT_INPUT = /^(\.next|node_modules|next-env\.d\.ts|\.DS_Store)$|\.(test\.tsx?|tsbuildinfo)$/;

/**
 * @param {string} path Relative to the checkout.
 * @returns {string[]}
 */
function filesUnder(path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  const names = readdirSync(join(root, path)).filter((name) => !NOT_INPUT.test(name));
  return names.sort().flatMap((name) => filesUnder(join(path, name)));
}

/**
 * A stage that is repeated only when its output is gone or the content of its inputs has changed.
 * @param {string} name
 * @param {{ title: string, inputs: string[], output: string, build: () => Promise<boolean> }} stage
 * @returns {Stage}
 */
function keyedByContent(name, { title, inputs, output, build }) {
  const stamp = join(STATE, name);
  /** @returns {string} */
  const key = () => {
    const hash = createHash('sha256');
    for (const file of ['package-lock.json', ...inputs].flatMap(filesUnder)) {
      hash.update(`\0${file}\0`).update(readFileSync(join(root, file)));
    }
    return hash.digest('hex');
  };
  return {
    title,
    isDone: () =>
      existsSync(join(root, output)) && existsSync(stamp) && readFileSync(stamp, 'utf8') === key(),
    async run() {
      // Taken first, so that an edit during the build is built next time.
      const built = key();
      rmSync(stamp, { force: true });
      if (!(await build())) return false;
      writeFileSync(stamp, built);
      return true;
    },
  };
}

/** @type {Record<string, Stage>} */
const STAGES = {
  dependencies: { title: 'Installing dependencies', isDone: dependenciesInstalled, run: installDependencies },
  client: keyedByContent('client', {
    title: 'Generating the database client',
    inputs: ['prisma/schema.prisma', 'prisma.config.ts'],
    output: 'apps/lab/store/generated/client.ts',
    build: () => run(tool('prisma', 'generate', '--no-hints')),
  }),
  messages: keyedByContent('messages', {
    title: 'Generating the types of messages',
    inputs: [MESSAGES],
    output: MESSAGE_TYPES,
    build: writeMessageTypes,
  }),
  server: keyedByContent('server', {
    title: 'Building the server',
    inputs: ['apps/cli', 'apps/lab', 'apps/core', 'tsconfig.json', 'package.json'],
    output: 'dist/main.js',
    build: () => bundleProgram('dist', ['apps/cli/main.ts', 'apps/lab/store/embedded-server.ts']),
  }),
  guest: keyedByContent('guest', {
    title: 'Building the sandbox tools',
    inputs: ['apps/guest', 'apps/core', 'tsconfig.json', 'apps/cli/bootstrap/bundles.js'],
    output: 'dist/guest/main.js',
    build: bundleGuest,
  }),
  web: keyedByContent('web', {
    title: 'Building the pages',
    inputs: ['apps/web', 'apps/core'],
    output: 'apps/web/.next/BUILD_ID',
    // Turbopack's output holds symbolic links, which `npm pack` drops.
    build: () => run(tool('next', 'build', '--webpack', 'apps/web'), { env: { NODE_ENV: 'production' } }),
  }),
};

export const ALL_STAGES = Object.keys(STAGES);
export const PROGRAM_STAGES = ALL_STAGES.filter((name) => name !== 'web');

/**
 * Does those of the named stages that are missing, in order.
 * @param {string[]} names
 * @returns {Promise<void>}
 */
export async function setUp(names) {
  for (const [name, stage] of Object.entries(STAGES)) {
    if (!names.includes(name) || stage.isDone()) continue;
    const unlock = await takeLock(join(STATE, `${name}.lock`), (pid) =>
      console.error(`${stage.title}: waiting for process ${pid}, which is already at it`),
    );
    try {
      if (stage.isDone()) continue;
      console.error(`${stage.title}...`);
      const started = Date.now();
      if (!(await stage.run()))
        throw new SetupError(`${stage.title} failed. Mend the error above and try again.`);
      console.error(`${stage.title}: done in ${((Date.now() - started) / 1000).toFixed(1)} s`);
    } finally {
      unlock();
    }
  }
}
