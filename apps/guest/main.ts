/** The one program inside a sandbox. Each job loads only its own code, since it starts often. */
import { textOf } from '../core/errors';

const jobs: Record<string, () => Promise<{ main(args: string[]): Promise<void> | void }>> = {
  capture: () => import('./files/capture'),
  unpack: () => import('./unpack'),
  judge: () => import('./checker/main'),
  until: () => import('./checker/until'),
  commands: () => import('./files/commands'),
  edit: () => import('./editing/main'),
  graph: () => import('./graph/graph'),
  changes: () => import('./changes/changes'),
  archive: () => import('./archive/zip'),
  mutants: () => import('./mutants/main'),
  script: () => import('./script'),
  leftovers: () => import('./leftovers'),
  'stop-terraform': () => import('./terraform-processes'),
  broker: () => import('./provider-cache/broker'),
  registry: () => import('./modules/registry'),
  'git-remote': () => import('./modules/git-remote'),
  keeper: () => import('./keeper/main'),
};

const [name = '', ...args] = process.argv.slice(2);
try {
  const load = jobs[name];
  if (!load) throw new Error(`Unknown job "${name}".`);
  await (await load()).main(args);
} catch (error) {
  // The server finds a message by the last line, and words it.
  const text = textOf(error);
  console.error(typeof text === 'string' ? text : JSON.stringify({ text }));
  process.exit(1);
}
