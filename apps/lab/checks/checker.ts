import { mapValues, pick } from 'es-toolkit';
import pLimit from 'p-limit';
import { needsOf } from '../../core/checks/leaves';
import { type Facts, withFacts } from '../../core/fields/facts';
import type {
  InspectRequest,
  JudgeReply,
  JudgeRequest,
  ScriptReply,
  ScriptRequest,
} from '../../core/guest-messages';
import type { Bundle, Entry } from '../../core/lesson/bundle';
import { type Condition, CONDITION_KINDS, type FactSource, flatten } from '../../core/checks/conditions';
import type { Trial } from '../../core/lesson/schema';
import { msg, type Text } from '../../core/messages/message';
import { Failure } from '../../core/problem';
import { enforcesIam, stackOf } from '../../core/stacks/stacks';
import type { Inspection } from '../../core/workbench/comparison';
import { type CloudStatus, forkCloud, readCloud, readTrail, unforkCloud } from '../sandboxes/cloud';
import type { Sandbox } from '../sandboxes/driver';
import {
  askChecker,
  type Capture,
  type Copy,
  inspect,
  removeLeftovers,
  runScriptInChecker,
} from '../sandboxes/guest';
import { installModules } from '../sandboxes/modules';
import { administratorEnv, lessonEnv } from './environment';
import { judgingScript } from './judging-script';

/** The learner's files and the state of their cloud at one moment. */
export interface Scan extends Capture {
  cloud: CloudStatus;
  /** The files are incomplete or may be damaged, so they must not quietly replace the last save. */
  unsound?: boolean;
  /** The number of the last stored edit that the files are sure to hold. */
  lastEdit?: number;
}

/** The same for two scans of which Terraform would say the same. */
export function workKey({ digest, cloud }: Scan): string {
  return `${digest} ${cloud.writes}`;
}

/** Whether the trail has grown since the write numbered `since`. */
export function wroteSince({ cloud }: Scan, since: number): boolean {
  return (cloud.seq ?? 0) > since;
}

export type Enquiry = Partial<Pick<JudgeRequest, 'conditions' | 'remember' | 'history' | 'survey' | 'apply'>>;

/** The checker while it is on a fork of the cloud, with a copy of the files that may be changed. */
export interface Fork {
  /** The trail's last write before the fork. */
  since: number;
  run(script: ScriptRequest): Promise<ScriptReply>;
  examine(enquiry: Enquiry, facts: Facts): Promise<JudgeReply>;
}

function leavesOf({ conditions = [], remember = {} }: Enquiry): (Condition | FactSource)[] {
  return [...conditions.flatMap(flatten), ...Object.values(remember)];
}

export function scriptsOf(enquiry: Enquiry, bundle: Bundle): Record<string, string> {
  return Object.fromEntries(
    needsOf(leavesOf(enquiry)).scripts.map((script) => [script, judgingScript(bundle, script)]),
  );
}

/** A fact is stored with the attempt, and may be quoted in every view of it. */
const MAX_FACT_LENGTH = 100_000;

function isStorable(value: unknown): boolean {
  const json = JSON.stringify(value);
  // Of the escapes, only NUL and half of a surrogate pair are more than PostgreSQL takes.
  return json.length <= MAX_FACT_LENGTH && !/\\u(0000|d[89a-f])/.test(json.replaceAll('\\\\', ''));
}

/** The facts that the checker took, and why any could not be taken. */
export function factsIn(reply: JudgeReply, wanted: Entry['remember']): { facts: Facts; missing: Text[] } {
  const facts: Facts = {};
  const missing: Text[] = [];
  for (const name of Object.keys(wanted)) {
    const fact = reply.facts[name] ?? { missing: msg('fact.leftOut') };
    if ('missing' in fact) missing.push(fact.missing);
    else if (isStorable(fact.value)) facts[name] = fact.value;
    else missing.push(msg('fact.unstorable', { name }));
  }
  return { facts, missing };
}

/** The checker container. It keeps its copy, and what it has observed of it, until the scan changes. */
export class Checker {
  private holding?: string;
  private readonly alone = pLimit(1);

  constructor(
    private readonly sandbox: Sandbox,
    private readonly bundle: () => Bundle,
  ) {}

  forget(): void {
    this.holding = undefined;
  }

  examine(scan: Scan, enquiry: Enquiry, facts: Facts): Promise<JudgeReply> {
    return this.withCopy(scan, (copy) => this.judge(scan, enquiry, facts, 'real', copy));
  }

  /** `work` has the checker to itself. Whatever it starts, writes or changes is then discarded. */
  onFork<T>(scan: Scan, cloud: Trial['cloud'], work: (fork: Fork) => Promise<T>): Promise<T> {
    const result = this.alone(async () => {
      this.forget();
      if (scan.cloud.seq === undefined) throw new Failure(msg('failure.outdated'));
      const { seq: since = 0 } = await forkCloud(this.sandbox, cloud);
      await this.renewModules();
      const unsent: Copy[] = [{ kind: cloud === 'copy' ? 'checked' : 'code', files: scan.files }];
      return work({
        since,
        run: (script) => runScriptInChecker(this.sandbox, script, unsent.pop()),
        examine: (enquiry, facts) => this.judge(scan, enquiry, facts, 'fork', unsent.pop()),
      });
    });
    // The verdict does not wait for this, but the checker's next work does, and meets any lasting fault itself.
    void this.alone(() =>
      Promise.allSettled([removeLeftovers(this.sandbox, 'checker'), unforkCloud(this.sandbox)]),
    );
    return result;
  }

  /** Once all that was asked of it is done. */
  idle(): Promise<void> {
    return this.alone(() => undefined);
  }

  inspect(scan: Scan, question: Pick<InspectRequest, 'root' | 'rows'>): Promise<Inspection> {
    return this.withCopy(scan, (copy) => inspect(this.sandbox, { ...this.settings, ...question }, copy));
  }

  private get settings(): Pick<InspectRequest, 'engine' | 'env'> {
    const { lesson } = this.bundle();
    return { engine: lesson.sandbox.engine, env: lessonEnv(lesson) };
  }

  /** With each copy, since the learner's code ran on the one before, and may have changed them. */
  private renewModules(): Promise<void> {
    return installModules(this.sandbox, 'checker', this.bundle());
  }

  /** `work` must send the copy, if it is given one. After work that fails, the copy is not trusted. */
  private withCopy<T>(scan: Scan, work: (copy?: Copy) => Promise<T>): Promise<T> {
    return this.alone(async () => {
      const held = this.holding === workKey(scan);
      this.forget();
      // What a script check wrote to the checker's fork goes with the copy that it ran on.
      if (!held && scan.cloud.seq !== undefined) await unforkCloud(this.sandbox);
      if (!held) await this.renewModules();
      const result = await work(held ? undefined : { kind: 'checked', files: scan.files });
      this.holding = workKey(scan);
      return result;
    });
  }

  private async judge(
    scan: Scan,
    { conditions = [], remember = {}, history, survey, apply }: Enquiry,
    facts: Facts,
    from: 'real' | 'fork',
    copy?: Copy,
  ): Promise<JudgeReply> {
    const bare = (some: Condition[]): Condition[] =>
      some.map((condition) => withFacts(pick(condition, CONDITION_KINDS as (keyof Condition)[]), facts));
    const enquiry = {
      conditions: bare(conditions),
      remember: mapValues(remember, (source) => withFacts(source, facts)),
    };
    const needs = needsOf(leavesOf(enquiry));
    const hasWrites = history ?? (survey && wroteSince(scan, survey.since));
    const [cloud, trail] = await Promise.all([
      readCloud(this.sandbox, needs.cloud, from),
      hasWrites ? readTrail(this.sandbox, from) : undefined,
    ]);
    const { commands, startedAt = [] } = scan;
    const request: JudgeRequest = {
      ...this.settings,
      ...enquiry,
      hasIdentities: this.bundle().lesson.sandbox.identities !== undefined,
      // A fork takes its cloud's instance as its pass.
      administrator: enforcesIam(stackOf(this.bundle().lesson.sandbox))
        ? administratorEnv(scan.cloud.instance)
        : undefined,
      facts,
      commands: needs.commands ? commands : [],
      cloud,
      scripts: scriptsOf(enquiry, this.bundle()),
      apply,
      trail,
      // On a fork, the writes are the checker's own.
      timedCommands:
        from === 'real' ? commands.map((command, at) => ({ command, startedAt: startedAt[at] ?? 0 })) : [],
      history: history && { ...history, guards: bare(history.guards) },
      survey,
    };
    const reply = await askChecker(this.sandbox, request, copy);
    if (reply.outcomes.length !== enquiry.conditions.length) throw new Failure(msg('failure.unjudged'));
    return reply;
  }
}
