/** Everything from which one run of Terraform can learn of a resource type. */
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from 'es-toolkit';
import { unzipSync } from 'fflate';
import { subcommandIn } from '../proc';
import type { Caller } from './caller';
import { type StateRead, stateReads } from './state-reads';

/** Their types come only from code, state and the files that their arguments name. Not so `providers`. */
const COMMANDS = new Set(
  'apply console destroy graph import output plan query refresh show state taint test untaint validate'.split(
    ' ',
  ),
);
/** These read no saved state. */
const STATELESS = new Set(['test', 'validate']);
const CODE = /\.((tf|tofu)(\.json)?|tfquery\.(hcl|json))$/;
/** A plan holds its state twice, and then its changes, so this is room for a state of about 8 MB. */
const MAX_BYTES = 32 * 2 ** 20;
/** The start of a process is known only to a tick or two, and Terraform takes longer than this to open a file. */
const START_UP_MS = 25;

/** Its message completes "the whole schema is served because". */
export class Unsure extends Error {}

/** Reads what Terraform has read, and throws `Unsure` if that may have been something else. */
class Reader {
  readonly texts: string[] = [];
  hasPlan = false;
  private room = MAX_BYTES;

  constructor(private readonly caller: Caller) {}

  /** Not normalised, since `link/..` is not where it seems to be. */
  locate(path: string): string {
    return path.startsWith('/') ? path : `${this.caller.folder}/${path}`;
  }

  private take(bytes: number): void {
    this.room -= bytes;
    if (this.room < 0) throw new Unsure('the files are too large to search');
  }

  /** Nothing for a folder or a missing file. */
  bytes(path: string): Buffer | undefined {
    const file = this.locate(path);
    // These name another thing for each process.
    if (/^\/(dev|proc)\//.test(file)) throw new Unsure(`${path} is not a plain file`);
    const [, stats] = attempt(() => statSync(file));
    if (!stats || stats.isDirectory()) return undefined;
    if (!stats.isFile() || /^\/(dev|proc)\//.test(realpathSync(file)))
      throw new Unsure(`${path} is not a plain file`);
    // Terraform makes an empty state file before it has a state.
    if (stats.size === 0 && path.endsWith('.tfstate')) return undefined;
    this.take(stats.size);
    const bytes = readFileSync(file);
    if (statSync(file).ctimeMs > this.caller.startedAt + START_UP_MS)
      throw new Unsure(`${path} has changed since Terraform started`);
    return bytes;
  }

  json<T>(path: string): Partial<T> {
    return JSON.parse(String(this.bytes(path) ?? '{}')) as Partial<T>;
  }

  /** Code, a state, or a plan, which is a zip of both. */
  search(path: string): void {
    const bytes = this.bytes(path);
    if (!bytes) return;
    const isPlan = bytes.includes('PK\x03\x04');
    this.hasPlan ||= isPlan;
    const parts = isPlan
      ? Object.values(unzipSync(bytes, { filter: ({ originalSize }) => (this.take(originalSize), true) }))
      : [bytes];
    for (const part of parts) {
      const text = new TextDecoder().decode(part);
      if (text.includes('"encrypted_data"')) throw new Unsure(`${path} is encrypted`);
      this.texts.push(text);
    }
  }

  searchModule(path: string): void {
    const folder = this.locate(path);
    const stats = statSync(folder, { throwIfNoEntry: false });
    // The manifest keeps modules that the code no longer calls.
    if (!stats) return;
    // Terraform's own lock adds a file, and is taken before the code is read.
    const lock = statSync(`${folder}/.terraform.tfstate.lock.info`, { throwIfNoEntry: false });
    const lockedAt = lock && takesLock(this.caller) ? lock.ctimeMs : 0;
    if (stats.ctimeMs > Math.max(this.caller.startedAt + START_UP_MS, lockedAt))
      throw new Unsure(`a file has come or gone in ${path} since Terraform started`);
    for (const name of readdirSync(folder)) if (CODE.test(name)) this.search(`${path}/${name}`);
  }
}

function argumentsOf(caller: Caller): string[] {
  const extra = Object.entries(caller.env).flatMap(([name, value]) => {
    if (!name.startsWith('TF_CLI_ARGS')) return [];
    if (/["'`\\$]/.test(value)) throw new Unsure(`${name} has quoting in it`);
    return value.split(/\s+/);
  });
  return [...caller.args, ...extra];
}

function takesLock(caller: Caller): boolean {
  const locking = ['apply', 'console', 'destroy', 'import', 'plan', 'query', 'refresh'].includes(
    subcommandIn(caller.args),
  );
  return locking && !argumentsOf(caller).some((argument) => /^--?lock=(?!true$)/.test(argument));
}

interface Backend {
  type: string;
  config?: Partial<
    Record<'path' | 'workspace_dir' | 'bucket' | 'key' | 'workspace_key_prefix', string | null>
  >;
}

/** Terraform reads its state before it asks for a schema. */
function typesInS3(
  { config = {} }: Backend,
  workspace: string,
  reads: StateRead[],
  caller: Caller,
): string[] {
  const isDefault = ['', 'default'].includes(workspace);
  const key = isDefault
    ? config.key
    : posix.join(config.workspace_key_prefix ?? 'env:', workspace, config.key ?? '');
  const own = reads.filter(
    ({ path, ageMs }) => path === `/${config.bucket}/${key}` && ageMs < Date.now() - caller.startedAt,
  );
  if (own.length === 0) throw new Unsure('the state in the s3 backend was not seen');
  return own.flatMap(({ types }) => {
    if (!types) throw new Unsure('the state in the s3 backend is large or encrypted');
    return types;
  });
}

async function searchState(reader: Reader, dataFolder: string, caller: Caller): Promise<void> {
  const { backend } = reader.json<{ backend: Backend | null }>(`${dataFolder}/terraform.tfstate`);
  const workspace = caller.env.TF_WORKSPACE || String(reader.bytes(`${dataFolder}/environment`) ?? '').trim();
  if (backend?.type === 's3') {
    reader.texts.push(...typesInS3(backend, workspace, await stateReads(), caller));
    return;
  }
  if (backend && backend.type !== 'local') throw new Unsure(`the state is in the ${backend.type} backend`);
  reader.search(backend?.config?.path || 'terraform.tfstate');
  if (workspace)
    reader.search(
      `${backend?.config?.workspace_dir || 'terraform.tfstate.d'}/${workspace}/terraform.tfstate`,
    );
}

/** Throws if it cannot be sure that these are all. */
export async function sourcesOf(caller: Caller): Promise<string[]> {
  const command = subcommandIn(caller.args);
  if (!COMMANDS.has(command)) throw new Unsure('the command may use any type');
  const reader = new Reader(caller);
  const dataFolder = caller.env.TF_DATA_DIR || '.terraform';

  // A test declares no resource but in its modules, which are in the manifest too.
  const { Modules } = reader.json<{ Modules: { Dir: string }[] | null }>(
    `${dataFolder}/modules/modules.json`,
  );
  for (const folder of new Set(['.', ...(Modules ?? []).map(({ Dir }) => Dir)])) reader.searchModule(folder);
  for (const argument of argumentsOf(caller)) {
    reader.texts.push(argument);
    if (!argument.startsWith('-out=')) reader.search(argument.replace(/^-[^=]*=/, ''));
  }
  const showsPlan = command === 'show' && reader.hasPlan;
  if (!STATELESS.has(command) && !showsPlan) await searchState(reader, dataFolder, caller);
  return reader.texts;
}
