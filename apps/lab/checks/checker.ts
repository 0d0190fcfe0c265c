import { pick } from 'es-toolkit';
import type { JudgeReply } from '../../core/guest-messages';
import type { CloudCall } from '../../core/judge/documents';
import { type Bundle, scriptOf } from '../../core/lesson/bundle';
import { type Condition, CONDITION_KINDS, type FactSource, flatten } from '../../core/lesson/conditions';
import type { Facts } from '../../core/lesson/facts';
import { type CloudStatus, readCloud } from '../sandboxes/cloud';
import type { Sandbox } from '../sandboxes/driver';
import { askChecker, type Capture, unpack } from '../sandboxes/guest';
import { lessonEnv } from './environment';

/** The learner's files and the state of their cloud at one moment. */
export interface Sight extends Capture {
  cloud: CloudStatus;
}

/** Its facts are already filled in. */
export interface Enquiry {
  conditions: Condition[];
  remember: Record<string, FactSource>;
}

function leavesOf({ conditions, remember }: Enquiry): (Condition | FactSource)[] {
  return [...conditions.flatMap(flatten), ...Object.values(remember)];
}

function cloudCallsOf(enquiry: Enquiry): CloudCall[] {
  return leavesOf(enquiry).flatMap(({ cloud }) => cloud ?? []);
}

export function scriptsOf(enquiry: Enquiry, bundle: Bundle): Record<string, string> {
  return Object.fromEntries(
    leavesOf(enquiry).flatMap(({ script }) => (script ? [[script.run, scriptOf(bundle, script.run)]] : [])),
  );
}

/** The checker container. It keeps its copy, and what it has observed of it, until the sight changes. */
export class Checker {
  private holding?: string;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly bundle: () => Bundle,
  ) {}

  forget(): void {
    this.holding = undefined;
  }

  async examine(sight: Sight, enquiry: Enquiry, facts: Facts): Promise<JudgeReply> {
    const copy = `${sight.digest} ${sight.cloud.writes}`;
    const held = this.holding;
    this.forget();
    const unpacking = held === copy ? undefined : unpack(this.sandbox, 'checker', 'checked', sight.files);
    const reading = readCloud(this.sandbox, cloudCallsOf(enquiry));
    // Both must be over before a failure of either lets the next round begin.
    await Promise.allSettled([unpacking, reading]);
    const [cloud] = await Promise.all([reading, unpacking]);
    const reply = await askChecker(this.sandbox, {
      engine: this.bundle().lesson.sandbox.engine,
      env: lessonEnv(this.bundle().lesson),
      conditions: enquiry.conditions.map((condition) =>
        pick(condition, CONDITION_KINDS as (keyof Condition)[]),
      ),
      remember: enquiry.remember,
      facts,
      commands: sight.commands,
      cloud,
      scripts: scriptsOf(enquiry, this.bundle()),
    });
    if (reply.outcomes.length !== enquiry.conditions.length)
      throw new Error('The checker left a check unjudged.');
    this.holding = copy;
    return reply;
  }
}
