import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { Blocked } from '../../core/judge/outcome';
import { asText } from '../../core/lesson/facts';
import type { Target } from '../../core/lesson/fields';
import type { Engine } from '../../core/lesson/schema';
import { PROJECT, SCRATCH } from '../../core/sandbox-paths';
import { run } from '../process';
import { withAdvice } from './advice';
import { noted, pageFor } from './notebook';

const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_BYTES = 8 * 2 ** 20;

/** Terraform in one folder of the checker's copy. Each command runs once, however many checks ask. */
export class RootModule {
  readonly folder: string;
  readonly engine: Engine;

  constructor(
    private readonly target: Target,
    lessonEngine: Engine,
  ) {
    this.folder = resolve(PROJECT, target.dir ?? '.');
    if (!statSync(this.folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Blocked(
        `The folder ${this.folder} is gone. If you renamed or moved it, move it back; otherwise rewind to the start of the step.`,
      );
    }
    this.engine = this.lockedEngine() ?? lessonEngine;
  }

  private get lockFile(): string {
    return `${this.folder}/.terraform.lock.hcl`;
  }

  /** The engines cannot read each other's lock files, so the one that last ran `init` here is the judge. */
  private lockedEngine(): Engine | undefined {
    if (!statSync(this.lockFile, { throwIfNoEntry: false })?.isFile()) return undefined;
    const [, maker] =
      /^provider "[^"/]*(terraform|opentofu)[^"/]*\//m.exec(readFileSync(this.lockFile, 'utf8')) ?? [];
    return maker as Engine | undefined;
  }

  /** Its standard output. Throws `Blocked` with the diagnostic if it fails. */
  private async terraform(args: string[], workspace?: string, extraArgs: string[] = []): Promise<string> {
    const program = this.engine === 'opentofu' ? 'tofu' : 'terraform';
    const { exitCode, stdout, stderr } = await noted([this.folder, args, workspace], async () => {
      const result = await run(`/opt/tfgarden/libexec/${program}`, [...args, ...extraArgs], {
        cwd: this.folder,
        env: {
          TMPDIR: SCRATCH,
          TF_IN_AUTOMATION: '1',
          TF_INPUT: '0',
          ...(workspace && { TF_WORKSPACE: workspace }),
        },
        timeoutMs: TIMEOUT_MS,
        maxOutputBytes: MAX_OUTPUT_BYTES,
      });
      if (result.cutOff) throw new Error(`${program} ${args[0]} ${result.cutOff}.`);
      return result;
    });
    if (exitCode !== 0)
      throw new Blocked(withAdvice(stripVTControlCharacters(stderr).trim() || stdout.trim()));
    return stdout;
  }

  async init(): Promise<void> {
    await this.terraform(
      ['init', '-no-color', '-lock=false'],
      undefined,
      existsSync(this.lockFile) ? ['-lockfile=readonly'] : [],
    );
    const { workspace } = this.target;
    if (workspace === undefined) return;
    // Merely naming a workspace that is missing would create it in a remote backend.
    const listed = (await this.terraform(['workspace', 'list']))
      .split('\n')
      .map((line) => line.slice(2).trim());
    if (!listed.includes(workspace))
      throw new Blocked(`There is no workspace named ${workspace} in ${this.folder}.`);
  }

  private async initialised(args: string[]): Promise<string> {
    await this.init();
    return this.terraform(args, this.target.workspace);
  }

  async validate(): Promise<void> {
    await this.initialised(['validate', '-no-color']);
  }

  /** The path of the plan file. */
  async plan(): Promise<string> {
    const vars = Object.entries(this.target.vars ?? {}).map(
      ([name, value]) => `-var=${name}=${asText(value)}`,
    );
    const file = `${pageFor([this.folder, this.target.workspace, vars])}.tfplan`;
    await this.initialised(['plan', '-no-color', '-lock=false', `-out=${file}`, ...vars]);
    return file;
  }

  show(planFile: string): Promise<string> {
    return this.initialised(['show', '-no-color', '-json', planFile]);
  }

  pullState(): Promise<string> {
    return this.initialised(['state', 'pull']);
  }

  /** The folder of each module, by its dotted key; the root's key is empty. */
  async modules(): Promise<Map<string, string>> {
    await this.init();
    const manifest = `${this.folder}/.terraform/modules/modules.json`;
    const { Modules = [] } = existsSync(manifest)
      ? (JSON.parse(readFileSync(manifest, 'utf8')) as { Modules?: { Key: string; Dir: string }[] })
      : {};
    return new Map(
      [{ Key: '', Dir: '.' }, ...Modules].map(({ Key, Dir }) => [Key, resolve(this.folder, Dir)]),
    );
  }
}
