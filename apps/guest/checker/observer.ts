import { stripVTControlCharacters } from 'node:util';
import { factVariables, type JudgeRequest } from '../../core/guest-messages';
import type { Configuration } from '../../core/judge/configuration';
import { cloudCallKey } from '../../core/judge/documents';
import type { Observer } from '../../core/judge/observer';
import { Blocked } from '../../core/judge/outcome';
import type { Plan } from '../../core/judge/plan';
import type { State } from '../../core/judge/state';
import type { Target } from '../../core/lesson/fields';
import { PROJECT } from '../../core/sandbox-paths';
import { runScript } from '../script';
import { readLearnerFile } from './learner-file';
import { RootModule } from './root-module';

export function createObserver(request: JudgeRequest): Observer {
  const rootOf = (target: Target): RootModule => new RootModule(target, request.engine);
  return {
    async failure(command, target) {
      const root = rootOf(target);
      try {
        await root[command]();
        return undefined;
      } catch (error) {
        if (error instanceof Blocked) return error.message;
        throw error;
      }
    },

    async plan(target) {
      const root = rootOf(target);
      return JSON.parse(await root.show(await root.plan())) as Plan;
    },

    async savedPlan(path, target) {
      const root = rootOf(target);
      const file = await readLearnerFile(root.folder, path);
      if ('missing' in file) return file;
      const missing = await (await import('./saved-plan')).mismatchOf(file.bytes, root);
      if (missing) return { missing };
      const plan = JSON.parse(await root.show(file.path)) as Plan & { errored?: boolean };
      return plan.errored ? { missing: 'it was saved by a plan that failed' } : { plan };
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

    cloud(call) {
      const reply = request.cloud[cloudCallKey(call)];
      if (!reply) throw new Error(`The cloud was not asked for ${call.call}.`);
      return reply;
    },

    async file(path) {
      const file = await readLearnerFile(/^[/~]/.test(path) ? PROJECT : rootOf({}).folder, path);
      return 'missing' in file
        ? file
        : { text: stripVTControlCharacters(new TextDecoder().decode(file.bytes)) };
    },

    commands: () => request.commands,

    async script({ run, timeout_seconds: seconds }) {
      // Blocks the check if the project is gone, rather than letting the script run somewhere else.
      rootOf({});
      const { exitCode, transcript } = await runScript(
        {
          script: request.scripts[run] ?? 'exit 127',
          env: factVariables(request.facts),
          stopOnError: false,
          timeoutMs: seconds * 1000,
        },
        false,
      );
      if (exitCode === 0 || exitCode === 1) return { succeeded: exitCode === 0, output: transcript };
      throw new Error(
        `${run} ${exitCode === null ? 'was cut off' : `ended with status ${exitCode}`}: ${transcript.slice(-300)}`,
      );
    },
  };
}
