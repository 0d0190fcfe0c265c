import { Command } from 'commander';
import { messageOf, Problem } from '../../core/problem';
import { type Finding, ok, problem, warning } from '../../lab/host/findings';
import type { Engine } from '../../lab/sandboxes/docker/engine-client';
import {
  assertWritable,
  checkDataDisk,
  checkEngine,
  checkImageDisk,
  checkMemory,
} from '../../lab/sandboxes/docker/host-checks';
import { assertPortFree } from '../../lab/host/port';
import { databaseInUse, dataDirOf, runningServer } from '../../lab/host/installation';
import { nodeComplaint } from '../../lab/host/node-version';
import { chooseEngine, connectEngine } from '../../lab/sandboxes/docker/engine';
import { privateEngine } from '../../lab/sandboxes/docker/engine-private';
import { type EngineInfo, isPodman, needsEmulation } from '../../lab/sandboxes/docker/engine-traits';
import { tryEngine } from '../../lab/sandboxes/docker/engine-trial';
import { tryDatabase } from '../../lab/store/migrate';
import { assertEmbeddedIsCurrent } from '../../lab/store/tenancy';
import { watchInterruption } from '../interruption';
import { serveFlags, type ServeOptions } from '../settings/serve';
import { reviewSettings } from '../settings/review';
import { progress } from '../with-lab';

const NO_ENGINE = warning(
  'Docker is missing. `serve` will install docker.io with apt and run a private engine.',
);

const EMULATED = warning(
  'Sandboxes will be emulated, which may not work. Run `doctor` again once `serve` has built the images.',
);

function examineNode(): Finding[] {
  const complaint = nodeComplaint(process.versions.node);
  return [complaint ? problem(complaint) : ok(`Node ${process.versions.node}.`)];
}

/** As `serve` would read them from the environment. The database has an examination of its own. */
function examineSettings(port: number): Finding[] {
  const serve = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  for (const flag of serveFlags) serve.addOption(flag);
  const options = serve.parse(['--port', String(port)], { from: 'user' }).opts<ServeOptions>();
  return reviewSettings(options, { ...process.env, DATABASE_URL: undefined });
}

async function examinePort(host: string, port: number): Promise<Finding[]> {
  await assertPortFree(host, port);
  return [ok(`Port ${port} is free on ${host}.`)];
}

async function examineData(dataDir: string): Promise<Finding[]> {
  await assertWritable(dataDir);
  return [await checkDataDisk(dataDir)];
}

async function examineDatabase(dataDir: string): Promise<Finding[]> {
  const server = runningServer(dataDir);
  if (server) throw databaseInUse(dataDir, server);
  if (process.env.DATABASE_URL) {
    await tryDatabase(process.env.DATABASE_URL);
    return [ok('PostgreSQL answers at DATABASE_URL.')];
  }
  assertEmbeddedIsCurrent(dataDir);
  return [ok('No other server is using the embedded database.')];
}

async function examineSandbox({ docker }: Engine, info: EngineInfo): Promise<Finding> {
  const job = { docker, onProgress: progress, signal: watchInterruption().signal };
  try {
    if ((await tryEngine(job, process.env.TFGARDEN_RUNTIME || undefined)) === 'sandbox')
      return ok('A sandbox started, and ran Terraform.');
    return needsEmulation(info)
      ? EMULATED
      : ok('A container ran under a sandbox’s restrictions. `serve` will build the images.');
  } catch (error) {
    return problem(job.signal.aborted ? 'Interrupted.' : `No sandbox runs here. ${messageOf(error)}`);
  }
}

async function examineDocker(): Promise<Finding[]> {
  if ((await chooseEngine()).kind === 'install') {
    return [NO_ENGINE, checkMemory(), await checkImageDisk(privateEngine.dataRoot)];
  }
  const engine = await connectEngine({ onProgress: progress });
  try {
    const { Version } = await engine.docker.version();
    const info = (await engine.docker.info()) as EngineInfo;
    const make = isPodman(info) ? 'Podman' : 'Docker';
    const findings = [ok(`${make} ${Version} answers at ${engine.address}.`), ...(await checkEngine(engine))];
    if (findings.some(({ level }) => level === 'problem')) return findings;
    return [...findings, await examineSandbox(engine, info)];
  } finally {
    await engine.release();
  }
}

/** Reports on everything that `serve` needs, rather than stopping at the first problem. */
export async function doctor(options: { host: string; port: number; data?: string }): Promise<number> {
  if (process.env.TFGARDEN_DRIVER === 'kubernetes')
    throw new Problem(
      '`doctor` examines a Docker host. On Kubernetes, a server that cannot start says why in its log.',
    );
  const dataDir = dataDirOf(options.data);
  const examinations: (() => Promise<Finding[]>)[] = [
    async () => examineNode(),
    async () => examineSettings(options.port),
    examineDocker,
    () => examineData(dataDir),
    () => examineDatabase(dataDir),
    () => examinePort(options.host, options.port),
  ];
  const findings: Finding[] = [];
  for (const examine of examinations) {
    const found = await examine().catch((error: unknown) => [problem(messageOf(error))]);
    for (const { level, message } of found) console.log(`${level.padEnd(8)} ${message}`);
    findings.push(...found);
  }
  const problems = findings.filter(({ level }) => level === 'problem').length;
  const isUntried = findings.includes(NO_ENGINE) || findings.includes(EMULATED);
  if (problems > 0) console.log(`\nNot ready: ${problems} to mend.`);
  else console.log(isUntried ? '\nNothing to mend, but no sandbox was tried.' : '\nReady.');
  return problems === 0 ? 0 : 1;
}
