import type { Leaves } from '../lesson/conditions';
import type { Target } from '../lesson/fields';
import type { Text } from '../messages/message';
import type { Plan, State } from '../terraform-json';
import type { BackendSettings } from './backend';
import type { Command } from '../checks/command';
import type { Configuration } from '../checks/config';
import type { CloudCall, CloudReply, FileContent } from './documents';

/** How the judge sees the learner's work. A method throws `Blocked` when that work is in its way. */
export interface Observer {
  /** The error that the command gives, if any. */
  failure(command: Leaves['diagnostics']['command'], target: Target): Promise<Text | undefined>;
  plan(target: Target): Promise<Plan>;
  savedPlan(path: string, target: Target): Promise<{ plan: Plan } | { missing: Text }>;
  state(target: Target): Promise<State>;
  configuration(target: Target): Promise<Configuration>;
  /** What `init` recorded, even if it would now refuse the code. */
  backend(target: Target): Promise<BackendSettings | undefined>;
  cloud(call: CloudCall): CloudReply;
  file(path: string): Promise<FileContent>;
  commands(): Command[];
  script(script: Leaves['script']): Promise<{ succeeded: boolean; output: string }>;
}
