import { Command, CommanderError, Option } from 'commander';
import { Problem } from '../core/problem';
import { BASE_STACK, STACK_NAMES } from '../core/stacks/stacks';
import { data, host, lessons, port, serveFlags, url } from './settings/serve';
import { registryPath, wholeNumber } from './settings/values';
import manifest from '../../package.json' with { type: 'json' };

const COULD_NOT_RUN = 2;

const LESSONS = 'slugs or folders (default: all)';

/** Commands load only when run, so that `lint` does not pay for Docker or the site. */
function running<Args extends unknown[]>(
  load: () => Promise<(...args: Args) => Promise<number> | number>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    process.exitCode = await (await load())(...args);
  };
}

const program = new Command('tfgarden')
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride();

const serve = program
  .command('serve')
  .description('run the site')
  .action(running(async () => (await import('./commands/serve')).serve));
for (const flag of serveFlags) serve.addOption(flag);

program
  .command('doctor')
  .description('say what is missing, and how to get it')
  .addOption(host)
  .addOption(port)
  .addOption(data)
  .action(running(async () => (await import('./commands/doctor')).doctor));

program
  .command('clean')
  .description('remove this installation’s containers, images and private engine; keep the database')
  .addOption(data)
  .action(running(async () => (await import('./commands/clean')).clean));

program
  .command('backup')
  .description('copy every learner’s data to a file, even while the server runs')
  .argument('<file>', 'the file to write')
  .addOption(data)
  .action(running(async () => (await import('./commands/backup')).backup));

program
  .command('restore')
  .description('load a backup into an empty database: that of DATABASE_URL, or else the embedded one')
  .argument('<file>', 'a file that `backup` wrote')
  .addOption(data)
  .action(running(async () => (await import('./commands/backup')).restore));

program
  .command('reload')
  .description('make the running server publish the lessons as they now are on the disk')
  .addOption(data)
  .action(running(async () => (await import('./commands/reload')).reload));

const instructor = program.command('instructor').description('manage who may run classes');
instructor
  .command('invite')
  .description('print a one-time link that makes or recovers an account')
  .argument('<email>', 'the address that they sign in with; no mail is sent')
  .addOption(url)
  .addOption(port)
  .addOption(data)
  .action(running(async () => (await import('./commands/instructor')).invite));
instructor
  .command('list')
  .description('list the accounts')
  .addOption(data)
  .action(running(async () => (await import('./commands/instructor')).list));
instructor
  .command('revoke')
  .description('sign an instructor out for good, and keep their classes')
  .argument('<email>', 'their address')
  .addOption(data)
  .action(running(async () => (await import('./commands/instructor')).revoke));

program
  .command('new')
  .description('write a working lesson to start from')
  .argument('<slug>', 'the name of its new folder')
  .action(running(async () => (await import('./commands/author')).newLesson));

program
  .command('lint')
  .description('check lesson files, without Docker')
  .argument('[lesson...]', LESSONS)
  .option('--json', 'print the problems as JSON')
  .addOption(lessons)
  .action(running(async () => (await import('./commands/author')).lint));

program
  .command('translate')
  .description('write or extend a lesson’s translation, with the text to replace')
  .argument('<lesson>', 'a slug or folder')
  .argument('<language>', 'a language tag, such as ru')
  .addOption(lessons)
  .action(running(async () => (await import('./commands/author')).translate));

program
  .command('modules')
  .description('download the registry and git modules that a lesson calls into its folder')
  .argument('<lesson>', 'a slug or folder')
  .argument('[module...]', 'further ones, as ADDRESS@VERSION or a git source with its ref')
  .option('--from <folder...>', 'take them from copies in these folders, and stay offline')
  .addOption(
    new Option('--registry <url>', 'ask this mirror in place of the public registry').conflicts('from'),
  )
  .addOption(lessons)
  .action(running(async () => (await import('./commands/modules')).modules));

program
  .command('prepare')
  .description('build the images and run the lessons’ setups ahead of time')
  .argument('[lesson...]', LESSONS)
  .addOption(lessons)
  .addOption(data)
  .action(running(async () => (await import('./commands/prepare')).prepare));

program
  .command('image')
  .description('build an image for sandbox.image, with more providers or tools')
  .argument('<dir>', 'a folder with a Dockerfile that begins ARG BASE, FROM $BASE')
  .requiredOption('--tag <name>', 'the name that lessons will give')
  .addOption(
    new Option('--stack <name>', 'the stack of those lessons').choices(STACK_NAMES).default(BASE_STACK),
  )
  .addOption(data)
  .action(running(async () => (await import('./commands/images')).image));

program
  .command('images')
  .description('build the images for Kubernetes, push them, and print the chart’s values')
  .argument('<registry>', 'where to push, such as registry.example.org/garden', registryPath)
  .addOption(lessons)
  .addOption(data)
  .action(running(async () => (await import('./commands/images')).images));

program
  .command('test')
  .description('prove lessons against their answers, or judge one answer')
  .argument('[lesson...]', LESSONS)
  .option('--step <id>', 'only this step; with --mutants, mutate its solution')
  .addOption(
    new Option('--answer <file>', 'judge this script as an answer to --step').conflicts('solutionsOnly'),
  )
  .addOption(
    new Option('--engine <name>', 'run the scripts and checks under this engine').choices([
      'terraform',
      'opentofu',
    ]),
  )
  .addOption(
    new Option('--stack <name>', 'run on this stack, whichever the lesson names').choices(STACK_NAMES),
  )
  .option('--solutions-only', 'run only the solutions')
  .addOption(
    new Option(
      '--quick',
      'run the solutions, and the first repair untouched and with one wrong answer',
    ).conflicts(['answer', 'solutionsOnly']),
  )
  .addOption(
    new Option('--mutants', 'judge harmful and harmless answers made from each repair').conflicts([
      'answer',
      'solutionsOnly',
      'quick',
      'changed',
    ]),
  )
  .option('--seed <text>', 'with --mutants: chooses which are tried', '1')
  .option(
    '--max-mutants <number>',
    'with --mutants: how many count in each lesson, a fifth of them harmless',
    wholeNumber(1, 1000),
    50,
  )
  .addOption(
    new Option('--changed', 'skip lessons that are unchanged since they were proved').conflicts('answer'),
  )
  .option(
    '--jobs <number>',
    'how many sandboxes work at once (default: cores + 1, at most 4)',
    wholeNumber(1, 64),
  )
  .option('--json', 'print the results as JSON')
  .addOption(lessons)
  .addOption(data)
  .action(running(async () => (await import('./commands/test')).test));

program
  .command('shell')
  .description('open the learner’s shell at the start of a step')
  .argument('<lesson>', 'a slug or folder')
  .option('--step <id>', 'the step (default: the first)')
  .option('-c, --command <command>', 'run this instead, and exit with its status')
  .addOption(lessons)
  .addOption(data)
  .action(running(async () => (await import('./commands/shell')).shell));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(error instanceof Problem ? error.message : error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
}
// Libraries keep timers and sockets of their own, so the exit is ours to make, once output has drained.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))),
);
process.exit();
