import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { isEqual, once } from 'es-toolkit';
import type { JudgeReply, PackedWorld, ScriptReply, ScriptRequest, Survey } from '../../core/guest-messages';
import type { CloudCall } from '../../core/evidence/documents';
import { isDropped } from '../../core/evidence/dropped';
import { factVariables } from '../../core/guest-values';
import { type Bundle, type Entry, scriptOf } from '../../core/lesson/bundle';
import type { Facts } from '../../core/fields/facts';
import type { Step, Trial } from '../../core/lesson/schema';
import { joined, msg } from '../../core/messages/message';
import { Failure } from '../../core/problem';
import { takesBaseline } from '../../core/rules/baselines';
import { LimitHit, Health } from '../containment/health';
import {
  admitToCloud,
  type CloudStatus,
  cloudStatus,
  hasUnsavedCalls,
  declareToCloud,
  loadCloud,
  prepareCloud,
  saveCloud,
  watchCloud,
} from '../sandboxes/cloud';
import { imagesFor, type Sandbox, type SandboxDriver } from '../sandboxes/driver';
import { capture, fillBlank, removeLeftovers, runScript, unpack } from '../sandboxes/guest';
import { installModules } from '../sandboxes/modules';
import type { Baseline, Snapshot, StepStart } from '../../core/snapshot';
import { Checker, type Enquiry, factsIn, type Fork, type Scan } from './checker';
import { Faults } from './faults';
import { administratorEnv, learnerEnv, lessonEnv } from './environment';
import { watchedCalls } from './guards';
import { declarationOf } from './identities';
import { servicesUsed } from './services-used';

const SCRIPT_TIMEOUT_MS = 600_000;
/** About as long as a page takes to reach the prompt. */
const ATTACH_MS = 250;

/** The emulator is not the one that was restored, so what it says is no evidence about the learner. */
export class CloudLost extends Failure {}

/** A setup ran to its end, and failed or left a fact missing. */
export class BadSetup extends Failure {}

function asCloudLost(error: unknown): never {
  throw error instanceof LimitHit && error.cloudLost ? new CloudLost(error.text, { cause: error }) : error;
}

function startWith(from: Baseline['from'], { cloud: { seq = 0 } }: Scan, world?: PackedWorld): StepStart {
  return { seq, baseline: world === undefined ? undefined : { from, seq, world } };
}

/** A sandbox with a lesson in it. */
export class LessonSandbox {
  readonly checker: Checker;
  readonly health: Health;
  readonly faults: Faults;
  /** A fingerprint of the work that last failed a later step's checks. */
  foundUnrepaired?: string;
  /** This process filled it. One that was taken over may be as an earlier server left it. */
  filledHere = false;
  start: StepStart = { seq: 0 };
  /** The number of the last edit that was made in it through the API. */
  lastEdit = 0;
  /** The step whose hidden setup has run. It must not run again just because its facts could not be taken. */
  setupDone?: string;
  private watched?: CloudCall[];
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
    this.faults = new Faults(sandbox, () => ({ lesson: this.bundle.lesson, facts: this.facts }));
  }

  /** Into a sandbox that nothing has used. */
  static async restore(
    sandbox: Sandbox,
    bundle: Bundle,
    snapshot: Snapshot,
    /** Runs while the cloud may still be loading. */
    afterFiles?: () => Promise<void>,
  ): Promise<LessonSandbox> {
    const [status] = await Promise.all([
      snapshot.cloud ? loadCloud(sandbox, snapshot.cloud) : cloudStatus(sandbox),
      Promise.all([fillBlank(sandbox, snapshot.files), installModules(sandbox, 'workspace', bundle)]).then(
        afterFiles,
      ),
    ]);
    return LessonSandbox.filled(sandbox, bundle, snapshot, status);
  }

  /** Over whatever a sandbox held. It must have no learner's shell in it. */
  static async reset(sandbox: Sandbox, bundle: Bundle, snapshot: Snapshot): Promise<LessonSandbox> {
    await removeLeftovers(sandbox, 'workspace');
    const [status] = await Promise.all([
      loadCloud(sandbox, snapshot.cloud),
      unpack(sandbox, 'workspace', 'whole', snapshot.files),
      installModules(sandbox, 'workspace', bundle),
    ]);
    return LessonSandbox.filled(sandbox, bundle, snapshot, status);
  }

  private static async filled(
    sandbox: Sandbox,
    bundle: Bundle,
    { manifest, cloud }: Snapshot,
    status: CloudStatus,
  ): Promise<LessonSandbox> {
    const lessonSandbox = new LessonSandbox(sandbox, bundle, status.instance, manifest.facts);
    lessonSandbox.savedCloud = { writes: status.writes, cloud };
    lessonSandbox.filledHere = true;
    lessonSandbox.setupDone = manifest.setupDone;
    lessonSandbox.start = manifest.start ?? { seq: status.seq ?? 0 };
    await lessonSandbox.watch(status);
    return lessonSandbox;
  }

  /** Has the gateway note what the guards' calls answer after each write. They change with the facts, and in a preview. */
  private async watch({ seq }: CloudStatus): Promise<void> {
    const calls = watchedCalls(this.bundle.lesson, this.facts);
    if (seq === undefined || isEqual(calls, this.watched)) return;
    await watchCloud(this.sandbox, calls);
    this.watched = calls;
  }

  async cloud(): Promise<Scan['cloud']> {
    const status = await cloudStatus(this.sandbox);
    if (status.instance !== this.cloudId) throw new CloudLost(msg('failure.cloudRestarted'));
    return status;
  }

  /** Holds the opening round back for a moment, since it would slow the learner's first prompt. */
  letTerminalAttach(): void {
    this.attaching = delay(ATTACH_MS);
  }

  async look(): Promise<Scan> {
    await this.attaching;
    const lastEdit = this.lastEdit || undefined;
    const scan = await this.health
      .unlessJammed(async () => ({ cloud: await this.cloud(), ...(await capture(this.sandbox)) }))
      .catch(asCloudLost);
    return { ...scan, lastEdit, unsound: !this.health.admits(scan) };
  }

  /** Has the next save hold the learner's latest reads too, which are not worth a round's time. */
  async keepCalls(): Promise<void> {
    if (await hasUnsavedCalls(this.sandbox)) this.savedCloud = undefined;
  }

  /** Nothing, if the cloud has changed since the scan, and so would not match its files. */
  async save(scan: Scan, images: SandboxDriver['images'], entered: boolean): Promise<Snapshot | undefined> {
    const { writes } = scan.cloud;
    const cloud = this.savedCloud?.writes === writes ? this.savedCloud.cloud : await saveCloud(this.sandbox);
    if ((await this.cloud()).writes !== writes) return undefined;
    this.savedCloud = { writes, cloud };
    const { facts, setupDone, start } = this;
    return {
      manifest: {
        format: 1,
        images: imagesFor(images, this.bundle.lesson.sandbox),
        facts,
        entered,
        setupDone,
        start,
        lastEdit: scan.lastEdit,
      },
      files: scan.files,
      cloud,
    };
  }

  /** For a sandbox with no learner in it, where anything short of a whole snapshot is the author's fault. */
  async saveWhole(images: SandboxDriver['images'], entered: boolean): Promise<Snapshot> {
    const scan = await this.look();
    const snapshot = await this.save(scan, images, entered);
    const obstacle = scan.busy ?? scan.overflow;
    if (!snapshot || obstacle)
      throw new Failure(msg('failure.unsavable', { detail: obstacle ?? msg('failure.cloudBusy') }));
    return snapshot;
  }

  /** An author's script stops at its first failing command, and leaves no mark in the command log. */
  hidden(script: string, timeoutMs: number): ScriptRequest {
    const env = { ...factVariables(this.facts), ...lessonEnv(this.bundle.lesson), TF_INPUT: '0' };
    return { script, env, stopOnError: true, timeoutMs };
  }

  /** Among the faults of `step`, or else those already in force. */
  async runAsLearner(script: string, step?: Step): Promise<ScriptReply> {
    if (step) await this.faults.follow(step);
    const env = { ...factVariables(this.facts), ...learnerEnv(this.bundle.lesson) };
    const request = { script, env, stopOnError: false, timeoutMs: SCRIPT_TIMEOUT_MS };
    return this.faults.duringAnswer(() => runScript(this.sandbox, request));
  }

  async examine(scan: Scan, enquiry: Enquiry): Promise<JudgeReply> {
    await this.watch(scan.cloud);
    return this.health.explaining(this.checker.examine(scan, enquiry, this.facts)).catch(asCloudLost);
  }

  /** A trial's fork would otherwise start each service itself, after its parent had. It does without, if this fails. */
  readonly expectTrials = once((): void => {
    const services = servicesUsed(this.bundle);
    if (services.length) prepareCloud(this.sandbox, services).catch(() => undefined);
  });

  onFork<T>(scan: Scan, cloud: Trial['cloud'], work: (fork: Fork) => Promise<T>): Promise<T> {
    const amongFaults = (fork: Fork): Promise<T> =>
      work({ ...fork, run: (script) => this.faults.duringTrial(() => fork.run(script)) });
    return this.health.explaining(this.checker.onFork(scan, cloud, amongFaults)).catch(asCloudLost);
  }

  /** Before the lesson's setup. */
  async declareIdentities(): Promise<void> {
    const { identities } = this.bundle.lesson.sandbox;
    if (!identities) return;
    const { declaration, script } = declarationOf(identities);
    const cause = await declareToCloud(this.sandbox, declaration);
    if (cause !== undefined) throw new BadSetup(msg('failure.identities', { cause }));
    const { exitCode, transcript } = await runScript(this.sandbox, this.hidden(script, SCRIPT_TIMEOUT_MS));
    if (exitCode !== 0) throw new Failure(msg('failure.identities', { cause: transcript }));
  }

  /** The learner may have a shell meanwhile, so the privilege goes with the script's processes, and ends with it. */
  private async runPrivileged(script: string): Promise<ScriptReply> {
    const request = this.hidden(script, SCRIPT_TIMEOUT_MS);
    const pass = randomUUID().replaceAll('-', '');
    // The cloud of a sandbox with no trail knows no passes, and refuses nobody.
    if ((await this.cloud()).seq === undefined) return runScript(this.sandbox, request);
    await admitToCloud(this.sandbox, pass);
    try {
      return await runScript(this.sandbox, {
        ...request,
        env: { ...request.env, ...administratorEnv(pass) },
      });
    } finally {
      await admitToCloud(this.sandbox, '');
    }
  }

  /** Runs a setup and takes facts. */
  async setUp({ setup, remember }: Entry): Promise<void> {
    if (setup) {
      const { exitCode, transcript } = await this.runPrivileged(scriptOf(this.bundle, setup));
      const Kind = exitCode === null || isDropped(transcript) ? Failure : BadSetup;
      if (exitCode !== 0)
        throw new Kind([msg('failure.setup', { script: setup }), '\n', transcript.slice(-2000)]);
    }
    if (Object.keys(remember).length === 0) return;
    const scan = await this.look();
    const { facts, missing } = factsIn(await this.examine(scan, { remember }), remember);
    this.facts = { ...this.facts, ...facts };
    if (missing.length) throw new BadSetup(msg('fact.notTaken', { causes: joined(missing, '; ') }));
    await this.watch(scan.cloud);
  }

  /** What happens from here on is the learner's doing in this step. */
  async begin(step: Step): Promise<void> {
    const isNew = takesBaseline(this.bundle.lesson, step) && this.start.baseline?.from !== step.id;
    if (isNew) await this.takeBaseline(step.id, step.setup !== undefined);
    else this.start = { ...this.start, seq: (await this.cloud()).seq ?? 0 };
  }

  async enter(step: Step): Promise<void> {
    await this.setUp(step);
    await this.begin(step);
    await this.faults.follow(step);
  }

  /** What a setup has just made is not the learner's own, and so its writes are passed over. */
  async takeBaseline(from: Baseline['from'], afterSetup = true): Promise<void> {
    const scan = await this.look();
    const survey = afterSetup
      ? { ...this.surveyFromBaseline, since: scan.cloud.seq ?? 0 }
      : this.surveyFromBaseline;
    this.start = startWith(from, scan, await this.observe(scan, survey));
  }

  /** How a step would begin from this scan. `world` is the scan's, if it has been observed already. */
  async startOf(step: Step | undefined, scan: Scan, world?: PackedWorld): Promise<StepStart> {
    if (step && takesBaseline(this.bundle.lesson, step))
      return startWith(step.id, scan, world ?? (await this.observe(scan, this.surveyFromBaseline)));
    return { ...this.start, seq: scan.cloud.seq ?? 0 };
  }

  get surveyFromBaseline(): Survey {
    return { baseline: this.start.baseline?.world, since: (this.start.baseline ?? this.start).seq };
  }

  private async observe(scan: Scan, survey: Survey): Promise<PackedWorld | undefined> {
    return (await this.examine(scan, { survey })).survey?.world;
  }
}
