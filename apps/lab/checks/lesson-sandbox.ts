import { setTimeout as delay } from 'node:timers/promises';
import { mapValues } from 'es-toolkit';
import {
  factVariables,
  type JudgeReply,
  type ScriptReply,
  type ScriptRequest,
} from '../../core/guest-messages';
import { type Bundle, type Entry, scriptOf } from '../../core/lesson/bundle';
import { type Facts, withFacts } from '../../core/lesson/facts';
import { Ailment, Health } from '../containment/health';
import { cloudStatus, loadCloud, saveCloud } from '../sandboxes/cloud';
import type { Sandbox, SandboxDriver } from '../sandboxes/driver';
import {
  capture,
  type Copy,
  fillBlank,
  removeLeftovers,
  runScript,
  runScriptOn,
  unpack,
} from '../sandboxes/guest';
import type { Snapshot } from '../snapshots/snapshot';
import { Checker, type Enquiry, type Sight } from './checker';
import { learnerEnv, lessonEnv } from './environment';
import { judgingScript } from './judging-script';

const SCRIPT_TIMEOUT_MS = 600_000;
/** About as long as a page takes to reach the prompt. */
const ATTACH_MS = 250;

/** The emulator is not the one that was restored, so what it says is no evidence about the learner. */
export class CloudLost extends Error {}

/** A fact is stored with the attempt, and may be quoted in every view of it. */
const MAX_FACT_LENGTH = 100_000;

function isStorable(value: unknown): boolean {
  const json = JSON.stringify(value);
  // Of the escapes, only NUL and half of a surrogate pair are more than PostgreSQL takes.
  return json.length <= MAX_FACT_LENGTH && !/\\u(0000|d[89a-f])/.test(json.replaceAll('\\\\', ''));
}

function asCloudLost(error: unknown): never {
  throw error instanceof Ailment && error.cloudLost ? new CloudLost(error.message, { cause: error }) : error;
}

/** A sandbox with a lesson in it. */
export class LessonSandbox {
  readonly checker: Checker;
  readonly health: Health;
  /** A fingerprint of the work that last failed a later step's checks. */
  foundUnrepaired?: string;
  /** This process filled it. One that was taken over may be as an earlier server left it. */
  filledHere = false;
  private savedCloud?: { writes: number; cloud?: Uint8Array };
  private attaching?: Promise<void>;

  constructor(
    readonly sandbox: Sandbox,
    /** A live preview replaces it, but never its `sandbox`. */
    public bundle: Bundle,
    readonly cloudId: string,
    public facts: Facts,
  ) {
    this.checker = new Checker(sandbox, () => this.bundle);
    this.health = new Health(sandbox);
  }

  /** Into a sandbox that nothing has used. */
  static async restore(
    sandbox: Sandbox,
    bundle: Bundle,
    { manifest, files, cloud }: Snapshot,
    /** Runs while the cloud may still be loading. */
    afterFiles?: () => Promise<void>,
  ): Promise<LessonSandbox> {
    const [{ instance, writes }] = await Promise.all([
      cloud ? loadCloud(sandbox, cloud) : cloudStatus(sandbox),
      fillBlank(sandbox, files).then(afterFiles),
    ]);
    const site = new LessonSandbox(sandbox, bundle, instance, manifest.facts);
    site.savedCloud = { writes, cloud };
    site.filledHere = true;
    return site;
  }

  /** Over whatever a sandbox held. It must have no learner's shell in it. */
  static async reset(sandbox: Sandbox, bundle: Bundle, snapshot: Snapshot): Promise<LessonSandbox> {
    await removeLeftovers(sandbox, 'workspace');
    const [{ instance, writes }] = await Promise.all([
      snapshot.cloud ? loadCloud(sandbox, snapshot.cloud) : cloudStatus(sandbox),
      unpack(sandbox, 'workspace', 'whole', snapshot.files),
    ]);
    const site = new LessonSandbox(sandbox, bundle, instance, snapshot.manifest.facts);
    site.savedCloud = { writes, cloud: snapshot.cloud };
    return site;
  }

  async cloud(): Promise<Sight['cloud']> {
    const status = await cloudStatus(this.sandbox);
    if (status.instance !== this.cloudId)
      throw new CloudLost('The emulated cloud restarted and lost what it held.');
    return status;
  }

  /** Holds the opening round back for a moment, since it would slow the learner's first prompt. */
  letTerminalAttach(): void {
    this.attaching = delay(ATTACH_MS);
  }

  async look(): Promise<Sight> {
    await this.attaching;
    const sight = await this.health
      .unlessJammed(async () => ({ cloud: await this.cloud(), ...(await capture(this.sandbox)) }))
      .catch(asCloudLost);
    return { ...sight, unsound: !this.health.admits(sight) };
  }

  /** Nothing, if the cloud has changed since the sight, and so would not match its files. */
  async save(sight: Sight, images: SandboxDriver['images'], entered: boolean): Promise<Snapshot | undefined> {
    const { writes } = sight.cloud;
    const cloud = this.savedCloud?.writes === writes ? this.savedCloud.cloud : await saveCloud(this.sandbox);
    if ((await this.cloud()).writes !== writes) return undefined;
    this.savedCloud = { writes, cloud };
    return { manifest: { format: 1, images, facts: this.facts, entered }, files: sight.files, cloud };
  }

  /** For a sandbox with no learner in it, where anything short of a whole snapshot is the author's fault. */
  async saveWhole(images: SandboxDriver['images'], entered: boolean): Promise<Snapshot> {
    const sight = await this.look();
    const snapshot = await this.save(sight, images, entered);
    const obstacle = sight.busy ?? sight.overflow;
    if (!snapshot || obstacle)
      throw new Error(`The sandbox cannot be saved. ${obstacle ?? 'Something keeps writing to the cloud.'}`);
    return snapshot;
  }

  /** An author's script stops at its first failing command, and leaves no mark in the command log. */
  private hidden(script: string, timeoutMs: number): ScriptRequest {
    const env = { ...factVariables(this.facts), ...lessonEnv(this.bundle.lesson), TF_INPUT: '0' };
    return { script, env, stopOnError: true, timeoutMs };
  }

  runHidden(path: string, timeoutMs = SCRIPT_TIMEOUT_MS): Promise<ScriptReply> {
    return runScript(this.sandbox, this.hidden(scriptOf(this.bundle, path), timeoutMs));
  }

  /** A trial's script, on files that it first puts in a blank sandbox. With success comes a sight of the result. */
  async runHiddenOn(copy: Copy, path: string, timeoutMs: number): Promise<ScriptReply & { sight?: Sight }> {
    const request = this.hidden(judgingScript(this.bundle, path), timeoutMs);
    const { left, ...reply } = await runScriptOn(this.sandbox, copy, request);
    return { ...reply, sight: left && { ...left, cloud: await this.cloud() } };
  }

  runAsLearner(script: string): Promise<ScriptReply> {
    const env = { ...factVariables(this.facts), ...learnerEnv(this.bundle.lesson) };
    return runScript(this.sandbox, { script, env, stopOnError: false, timeoutMs: SCRIPT_TIMEOUT_MS });
  }

  async examine(sight: Sight, asked: Enquiry): Promise<JudgeReply> {
    const enquiry = {
      conditions: withFacts(asked.conditions, this.facts),
      remember: mapValues(asked.remember, (source) => withFacts(source, this.facts)),
    };
    return this.health.explaining(this.checker.examine(sight, enquiry, this.facts)).catch(asCloudLost);
  }

  /** Takes the facts, and returns why any could not be taken. */
  async remember(remember: Entry['remember'], sight?: Sight): Promise<string[]> {
    if (Object.keys(remember).length === 0) return [];
    const { facts } = await this.examine(sight ?? (await this.look()), { conditions: [], remember });
    return Object.keys(remember).flatMap((name) => {
      const fact = facts[name] ?? { missing: 'the checker left it out' };
      if ('missing' in fact) return [fact.missing];
      if (!isStorable(fact.value)) return [`${name} is too long, or is not text`];
      this.facts = { ...this.facts, [name]: fact.value };
      return [];
    });
  }

  async enter({ setup, remember }: Entry): Promise<void> {
    if (setup) {
      const { exitCode, transcript } = await this.runHidden(setup);
      if (exitCode !== 0) throw new Error(`The setup ${setup} failed:\n${transcript.slice(-2000)}`);
    }
    const missing = await this.remember(remember);
    if (missing.length) throw new Error(`A fact could not be taken: ${missing.join('; ')}`);
  }
}
