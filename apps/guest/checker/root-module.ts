import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { TextError } from '../../core/errors';
import { DROPPED_TRIES, isDropped } from '../../core/evidence/dropped';
import { mentions } from '../../core/evidence/mentions';
import { Blocked } from '../../core/evidence/outcome';
import { asText } from '../../core/fields/facts';
import type { Target } from '../../core/fields/fields';
import type { Engine } from '../../core/lesson/schema';
import { msg, printedIn } from '../../core/messages/message';
import { PROJECT, SCRATCH } from '../../core/sandbox-paths';
import type { Plan } from '../../core/terraform-json';
import { type Run, run, type RunOptions } from '../process';
import { administrator, isRefused, passOnly } from './administrator';
import { withAdvice } from './advice';
import { learnerText, LOCK_FILE } from './learner-file';
import { lockedEngine, undoAdditions } from './lock-file';
import { noted, pageFor } from './notebook';
import { unframed } from './printed-diagnostics';

const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_BYTES = 32 * 2 ** 20;
/** A plan's JSON holds each value of the state four times. */
const MAX_SHOWN_BYTES = 4 * MAX_OUTPUT_BYTES;

const UNATTENDED = {
  TMPDIR: SCRATCH,
  TF_IN_AUTOMATION: '1',
  TF_INPUT: '0',
  // Collecting less often saves a third of the processor time of a plan with the aws provider.
  GOGC: '400',
  // A soft limit. With a remote backend Terraform decodes the whole schema, and would pass 300 MB.
  GOMEMLIMIT: '200MiB',
};

export function runTerraform(
  engine: Engine,
  args: string[],
  {
    workspace,
    ...options
  }: Pick<RunOptions, 'cwd' | 'timeoutMs' | 'maxOutputBytes' | 'env'> & { workspace?: string },
): Promise<Run> {
  const program = engine === 'opentofu' ? 'tofu' : 'terraform';
  const env = { ...UNATTENDED, ...options.env, ...(workspace && { TF_WORKSPACE: workspace }) };
  return run(`/usr/local/bin/${program}`, args, { ...options, name: `${program} ${args[0]}`, env });
}

function requireFolder(folder: string): void {
  try {
    accessSync(`${folder}/`, constants.R_OK | constants.X_OK);
  } catch (error) {
    const denied = (error as NodeJS.ErrnoException).code === 'EACCES';
    throw new Blocked(msg(denied ? 'advice.folderDenied' : 'advice.folderGone', { folder }));
  }
}

/** Terraform takes an empty state file for no state, and would have every resource look lost. */
function refuseEmptiedState(folder: string): void {
  const sizeOf = (name: string): number | undefined =>
    statSync(`${folder}/${name}`, { throwIfNoEntry: false })?.size;
  // A move to another backend leaves the same two files, and a record of that backend.
  if (existsSync(`${folder}/.terraform/terraform.tfstate`)) return;
  if (sizeOf('terraform.tfstate') !== 0 || !sizeOf('terraform.tfstate.backup')) return;
  throw new Blocked(msg('advice.emptyState', { folder }));
}

/** The folder of each module that `init` found, by its dotted key; the root's key is empty. */
export function installedModules(folder: string): Map<string, string> {
  const manifest = `${folder}/.terraform/modules/modules.json`;
  const { Modules = [] } = existsSync(manifest)
    ? (JSON.parse(readFileSync(manifest, 'utf8')) as { Modules?: { Key: string; Dir: string }[] })
    : {};
  return new Map([{ Key: '', Dir: '.' }, ...Modules].map(({ Key, Dir }) => [Key, resolve(folder, Dir)]));
}

/** Terraform in one folder of the checker's copy. Each command runs once, however many checks ask. */
export class RootModule {
  readonly folder: string;
  readonly engine: Engine;
  /** All that the last command printed, in colour if it is `init` or `plan`. */
  printed = '';

  constructor(
    private readonly target: Target,
    lessonEngine: Engine,
    private readonly actsAs: 'administrator' | 'learner' = 'administrator',
  ) {
    this.folder = resolve(PROJECT, target.dir ?? '.');
    requireFolder(this.folder);
    this.engine = lockedEngine(this.folder) ?? lessonEngine;
  }

  /** A plan can take a refusal for a mere warning, so that of a learner with few rights is not to be trusted. */
  private get plansApart(): boolean {
    return this.actsAs === 'administrator' && administrator.isAnother === true;
  }

  /** Otherwise, what the learner may do comes out the same for the administrator, so one run serves both. */
  private async execute(args: string[], workspace?: string): Promise<Run> {
    const env = this.actsAs === 'administrator' ? administrator.env : undefined;
    if (env && args[0] === 'apply') return this.executeWith(args, workspace, env);
    const first = env && args[0] === 'plan' && this.plansApart ? passOnly(env) : undefined;
    const result = await this.executeWith(args, workspace, first);
    const isBarred = env && result.exitCode !== 0 && isRefused(unframed(result.stderr));
    return isBarred ? this.executeWith(args, workspace, env) : result;
  }

  private executeWith(args: string[], workspace?: string, env?: Record<string, string>): Promise<Run> {
    const maxOutputBytes = args[0] === 'show' ? MAX_SHOWN_BYTES : MAX_OUTPUT_BYTES;
    const options = { cwd: this.folder, workspace, env, timeoutMs: TIMEOUT_MS, maxOutputBytes };
    const tryUpTo = async (times: number): Promise<Run> => {
      const result = await runTerraform(this.engine, args, options);
      if (result.cutOff) throw new TextError(result.cutOff);
      if (result.exitCode === 0 || !isDropped(unframed(result.stderr))) return result;
      if (times === 1) throw new TextError(msg('failure.dropped'));
      return tryUpTo(times - 1);
    };
    // A saved plan can be applied only once.
    return noted([this.folder, args, workspace, env], () => tryUpTo(args[0] === 'apply' ? 1 : DROPPED_TRIES));
  }

  /** Its standard output. Throws `Blocked` with the diagnostic if it fails. */
  private async terraform(args: string[], workspace?: string): Promise<string> {
    const { exitCode, stdout, stderr } = await this.execute(args, workspace);
    this.printed = `${stderr}\n${stdout}`;
    if (exitCode !== 0) throw new Blocked(withAdvice(unframed(stderr) || unframed(stdout)));
    return stdout;
  }

  /** Installs providers and modules anew, without mending the learner's lock file. Gives what `init` printed. */
  private async install(): Promise<string> {
    const init = ['init', '-lock=false'];
    const lock = await learnerText(this.folder, LOCK_FILE);
    if ('missing' in lock) return this.terraform(init);
    try {
      return await this.terraform([...init, '-lockfile=readonly']);
    } catch (error) {
      if (!(error instanceof Blocked && mentions(printedIn(error.text), 'Provider dependency changes')))
        throw error;
      // It also says so of a provider that is locked but no longer used, which stops no plan of the learner's.
      const printed = await this.terraform(init);
      const grew = await noted([this.folder, 'lock grew'], async () => undoAdditions(this.folder, lock.text));
      // Asking again gives the first failure, as it was noted.
      return grew ? this.terraform([...init, '-lockfile=readonly']) : printed;
    }
  }

  async init(): Promise<void> {
    if (mentions(await this.install(), 'initialized in an empty directory')) {
      throw new Blocked(msg('advice.noCode', { folder: this.folder }));
    }
    const { workspace } = this.target;
    if (workspace === undefined) return;
    // Merely naming a workspace that is missing would create it in a remote backend.
    if (!(await this.workspaces()).includes(workspace))
      throw new Blocked(msg('advice.noWorkspace', { name: workspace, folder: this.folder }));
  }

  async workspaces(): Promise<string[]> {
    await this.install();
    const lines = (await this.terraform(['workspace', 'list'])).split('\n');
    return lines.map((line) => line.slice(2).trim()).filter(Boolean);
  }

  private async initialised(args: string[]): Promise<string> {
    await this.init();
    return this.terraform(args, this.target.workspace);
  }

  async validate(): Promise<void> {
    await this.initialised(['validate', '-no-color']);
  }

  /** What `validate` finds in an initialised folder, as JSON, whether or not the code is valid. */
  async validation(): Promise<string> {
    return (await this.execute(['validate', '-json'], this.target.workspace)).stdout;
  }

  /** The path of the plan file. */
  async plan(): Promise<string> {
    const vars = Object.entries(this.target.vars ?? {}).map(
      ([name, value]) => `-var=${name}=${asText(value)}`,
    );
    const file = `${pageFor([this.folder, this.target.workspace, vars, this.plansApart])}.tfplan`;
    await this.initialised(['plan', '-lock=false', `-out=${file}`, ...vars]);
    return file;
  }

  /** The gateway sends this, like all that the checker writes, to a fork. It changes the copy. */
  async apply(): Promise<void> {
    await this.initialised(['apply', '-no-color', '-lock=false', await this.plan()]);
  }

  /** A saved plan, or else a fresh one. */
  async show(planFile?: string): Promise<Plan> {
    const file = planFile ?? (await this.plan());
    const plan = JSON.parse(await this.initialised(['show', '-no-color', '-json', file])) as Plan;
    // OpenTofu lists the opening of each, which every plan does and which changes nothing.
    return { ...plan, resource_changes: plan.resource_changes?.filter(({ mode }) => mode !== 'ephemeral') };
  }

  /** Unlike the state file, this marks every attribute that its provider calls sensitive. */
  showState(): Promise<string> {
    return this.initialised(['show', '-no-color', '-json']);
  }

  async pullState(): Promise<string> {
    const state = await this.initialised(['state', 'pull', '-no-color']);
    if (!state.trim() && this.target.workspace === undefined) refuseEmptiedState(this.folder);
    return state;
  }

  async modules(): Promise<Map<string, string>> {
    await this.init();
    return installedModules(this.folder);
  }
}
