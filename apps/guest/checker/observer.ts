import { TextError } from '../../core/errors';
import type { JudgeRequest } from '../../core/guest-messages';
import { factVariables } from '../../core/guest-values';
import { cloudCallKey } from '../../core/evidence/documents';
import type { Configuration, Observer } from '../../core/evidence/observer';
import { Blocked, orBlocked } from '../../core/evidence/outcome';
import type { Target } from '../../core/fields/fields';
import { joined, msg, type Text } from '../../core/messages/message';
import { PROJECT } from '../../core/sandbox-paths';
import type { BackendRecord, State } from '../../core/terraform-json';
import { runScript } from '../script';
import { jsonIn, learnerText, readLearnerFile } from './learner-file';
import { RootModule } from './root-module';

/** Terraform in a script must not take the learner's lock, any more than ours does. */
const SCRIPT_ENV = { TF_INPUT: '0', TF_CLI_ARGS_init: '-lock=false', TF_CLI_ARGS_plan: '-lock=false' };

/** What is in the way of the work, if anything. */
export async function obstacleTo(work: Promise<unknown>): Promise<Text | undefined> {
  const result = await orBlocked(work);
  return result instanceof Blocked ? result.text : undefined;
}

export function createObserver(request: JudgeRequest): Observer {
  const rootOf = (target: Target): RootModule => new RootModule(target, request.engine);
  const asLearner = (target: Target): RootModule => new RootModule(target, request.engine, 'learner');
  return {
    failure: async (command, target) => obstacleTo(asLearner(target)[command]()),

    plan: async (target) => asLearner(target).show(),

    async savedPlan(path, target) {
      const root = rootOf(target);
      const file = await readLearnerFile(root.folder, path);
      if ('missing' in file) return file;
      const missing = await (await import('./saved-plan')).mismatchOf(file.bytes, root);
      if (missing) return { missing };
      const plan = await root.show(file.path);
      return plan.errored ? { missing: msg('actual.planFailed') } : { plan };
    },

    async state(target) {
      return JSON.parse((await rootOf(target).pullState()).trim() || '{}') as State;
    },

    async configuration(target) {
      const root = rootOf(target);
      const { declarationsOf, moduleFiles } = await import('../hcl/module');
      const configuration: Configuration = {};
      for (const [key, folder] of await root.modules()) {
        configuration[key.replaceAll(/([^.]+)\.?/g, 'module.$1.')] = declarationsOf(
          moduleFiles(folder, root.engine),
        );
      }
      return configuration;
    },

    async backend(target) {
      const root = rootOf(target);
      // A folder with no record gets one from its code, whichever checks came before this one.
      await obstacleTo(root.init());
      const file = await learnerText(root.folder, '.terraform/terraform.tfstate');
      return 'missing' in file ? undefined : (jsonIn<BackendRecord>(file.text).backend?.config ?? undefined);
    },

    cloud(call) {
      const reply = request.cloud[cloudCallKey(call)];
      if (!reply) throw new Error(`The cloud was not asked for ${call.call}.`);
      return reply;
    },

    file: async (path) => learnerText(/^[/~]/.test(path) ? PROJECT : rootOf({}).folder, path),

    commands: () => request.commands,

    async script({ run, timeout_seconds: seconds }) {
      // The script finds the project initialised if it can be, whichever checks came before it.
      await obstacleTo(rootOf({}).init());
      const { exitCode, transcript, cutOff } = await runScript(
        {
          script: request.scripts[run] ?? 'exit 127',
          env: { ...SCRIPT_ENV, ...request.administrator, ...factVariables(request.facts) },
          stopOnError: false,
          timeoutMs: seconds * 1000,
        },
        false,
      );
      if (exitCode === 0 || exitCode === 1) return { succeeded: exitCode === 0, output: transcript };
      const lastLines = transcript.slice(-300).split('\n').slice(-3).join('\n');
      const headline =
        exitCode === null
          ? msg('failure.checkCutOff', { script: run })
          : msg('failure.checkStatus', { script: run, count: exitCode });
      throw new TextError(joined([headline, lastLines, cutOff ?? ''].filter(Boolean), '\n'));
    },
  };
}
