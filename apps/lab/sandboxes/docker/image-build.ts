import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { addAbortSignal, type Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import type Dockerode from 'dockerode';
import { messageOf, Problem } from '../../../core/problem';
import { CPU_SHARES } from './container-spec';
import { type EngineInfo, remapsUsers } from './engine-traits';
import { type Files, packFiles } from './image-context';

export interface BuildJob {
  docker: Dockerode;
  onProgress(message: string): void;
  signal: AbortSignal;
}

/** Docker knows these names, and keeps their values out of the image and its history. */
const PROXY_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((name) => [
  name,
  name.toLowerCase(),
]);
/** Docker numbers instructions through the whole file, and Podman within each stage. */
const INSTRUCTION_BEGINS = /^(?:\[\d+\/\d+] )?step \d+\/\d+ ?: (\w+)/i;
const SHOWN_LINES = 20;
const KEPT_CHARACTERS = 8000;

export const PLATFORM = 'linux/amd64';

interface EngineEvent {
  stream?: string;
  status?: string;
  error?: string;
}

/** Follows a build, pull or import to its end. The engine reports failure inside a 200 response. */
export async function followEvents(
  response: NodeJS.ReadableStream,
  signal: AbortSignal,
  onEvent: (event: EngineEvent) => void = () => {},
): Promise<void> {
  // Dropping the connection is what makes the engine stop the job and remove its container.
  const input = addAbortSignal(signal, response as Readable);
  try {
    for await (const line of createInterface({ input, crlfDelay: Infinity })) {
      const event = JSON.parse(line) as EngineEvent;
      if (event.error) throw new Error(event.error);
      onEvent(event);
    }
  } finally {
    // Left open, it would turn a later abort into an error that nobody listens for.
    input.destroy();
  }
  signal.throwIfAborted();
}

export interface Recipe {
  title: string;
  files: Files;
  /** The Dockerfile's BASE argument. */
  from: string;
  as: string;
  labels: Record<string, string>;
}

export async function build(job: BuildJob, recipe: Recipe): Promise<void> {
  const { title, labels } = recipe;
  const steps = describedSteps(String(recipe.files.get('Dockerfile')));
  const files = new Map(recipe.files).set('host-ca.crt', await hostCertificates());
  let output = '';
  let instruction = 0;
  try {
    const response = await job.docker.buildImage(packFiles(files), {
      t: recipe.as,
      version: '1',
      platform: PLATFORM,
      // The private engine has no other network, and a proxy may be on the host's loopback.
      networkmode: remapsUsers((await job.docker.info()) as EngineInfo) ? 'default' : 'host',
      forcerm: true,
      // Learners of one stack come before the build of another.
      cpushares: CPU_SHARES.restrained,
      labels,
      buildargs: { ...proxySettings(), BASE: recipe.from },
      abortSignal: job.signal,
    });
    await followEvents(response, job.signal, ({ stream: text = '' }) => {
      output = (output + text).slice(-KEPT_CHARACTERS);
      const keyword = INSTRUCTION_BEGINS.exec(text)?.[1];
      if (!keyword || (instruction === 0 && keyword !== 'FROM')) return;
      instruction += 1;
      const step = steps.find((candidate) => candidate.instruction === instruction);
      if (!step) return;
      const position = steps.length > 1 ? `, step ${steps.indexOf(step) + 1} of ${steps.length}` : '';
      job.onProgress(`${title}${position}: ${step.description}`);
    });
  } catch (error) {
    job.signal.throwIfAborted();
    const lastLines = stripVTControlCharacters(output).trim().split('\n').slice(-SHOWN_LINES).join('\n');
    throw new Problem(
      `The ${title} did not build. Its last output:\n${lastLines}\n${messageOf(error)}\n` +
        "A build needs free disk space, and Debian's packages, conda-forge, PyPI and npm. " +
        'Behind a proxy, set HTTPS_PROXY, HTTP_PROXY and SSL_CERT_FILE. Then try again: finished steps are kept.',
    );
  }
}

/** The instructions that follow a "# step:" comment, numbered from the first FROM. */
function describedSteps(dockerfile: string): { instruction: number; description: string }[] {
  const stages = dockerfile.slice(dockerfile.search(/^FROM /m));
  return [...stages.matchAll(/^(?:# step: (.+)\n)?[A-Z]+ /gm)].flatMap(([, description], index) =>
    description ? [{ instruction: index + 1, description }] : [],
  );
}

function proxySettings(): Record<string, string> {
  return Object.fromEntries(
    PROXY_VARIABLES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
  );
}

async function hostCertificates(): Promise<Buffer> {
  const file = process.env.SSL_CERT_FILE;
  if (!file) return Buffer.alloc(0);
  return readFile(file).catch((error: unknown) => {
    throw new Problem(`SSL_CERT_FILE must name a readable CA bundle, or be unset: ${messageOf(error)}`);
  });
}
