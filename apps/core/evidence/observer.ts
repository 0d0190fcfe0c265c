import type { Target } from '../fields/fields';
import type { Json } from '../json';
import type { Text } from '../messages/message';
import type { Plan, State } from '../terraform-json';
import type { CloudCall, CloudReply, FileContent } from './documents';

/** A program's name and the arguments that it really got, after the shell's expansions. */
export type Command = string[];

export interface Argument {
  /** Through nested blocks: `target.input`, `lifecycle.ignore_changes`. */
  path: string;
  /** Each as its leading names: `aws_s3_bucket.demo.arn` is three. */
  references: string[][];
  /** The expression without spaces or comments, or each of its items if it is a list. */
  items: string[];
}

export interface Declaration {
  /** Within its module: `aws_vpc.main`, `data.aws_vpc.main`, `local.x`, `var.x`, `module.x`, `moved`, `backend`. */
  name: string;
  arguments: Argument[];
}

/** Declarations by module prefix: the empty string for the root, `module.a.module.b.` below it. */
export type Configuration = Record<string, Declaration[]>;

/** The settings that `init` recorded, from the code and from `-backend-config` alike. */
export type BackendSettings = Record<string, Json>;

/** How the judge sees the learner's work. A method throws `Blocked` when that work is in its way. */
export interface Observer {
  /** The error that the command gives, if any. */
  failure(command: 'init' | 'validate' | 'plan', target: Target): Promise<Text | undefined>;
  plan(target: Target): Promise<Plan>;
  savedPlan(path: string, target: Target): Promise<{ plan: Plan } | { missing: Text }>;
  state(target: Target): Promise<State>;
  configuration(target: Target): Promise<Configuration>;
  /** What `init` recorded, even if it would now refuse the code. */
  backend(target: Target): Promise<BackendSettings | undefined>;
  cloud(call: CloudCall): CloudReply;
  file(path: string): Promise<FileContent>;
  commands(): Command[];
  script(script: { run: string; timeout_seconds: number }): Promise<{ succeeded: boolean; output: string }>;
}
