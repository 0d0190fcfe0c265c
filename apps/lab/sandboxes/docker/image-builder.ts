import type Dockerode from 'dockerode';
import { probeEngine } from './engine-probe';
import { ensureBase } from './image-base';
import { build } from './image-build';
import { readContexts, type ImageName } from './image-context';
import {
  BASE_VERSION,
  CONTENT_LABEL,
  contentOf,
  findBase,
  findImage,
  referenceOf,
  type Tag,
  tagOf,
} from './image-tags';

/** Builds the images that the engine lacks, and returns this installation's references to both. */
export async function ensureImages(options: {
  docker: Dockerode;
  installation: string;
  packageRoot: string;
  onProgress(message: string): void;
  signal?: AbortSignal;
}): Promise<{ workspace: string; cloud: string }> {
  const { docker, installation, onProgress } = options;
  const contexts = await readContexts(options.packageRoot);
  const tag = (name: ImageName): Tag => tagOf(installation, name, contexts[name].hash);
  const base = tagOf(installation, 'base', BASE_VERSION);

  const hold = async (id: string | undefined, as: Tag): Promise<boolean> => {
    if (id) await docker.getImage(id).tag(as);
    return id !== undefined;
  };
  const holdBuilt = async (name: ImageName): Promise<boolean> =>
    hold(await findImage(docker, contexts[name]), tag(name));
  const [, hasTools, hasWorkspace, hasCloud] = await Promise.all([
    hold(await findBase(docker), base),
    holdBuilt('tools'),
    holdBuilt('workspace'),
    holdBuilt('cloud'),
  ]);

  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  const job = { docker, onProgress, signal };
  const needsTools = !hasWorkspace && !hasTools;
  if (needsTools || !hasCloud) {
    await ensureBase(job, installation);
    // An engine that can run no sandbox says so before minutes of building.
    await probeEngine(docker, { installation, image: referenceOf(base) });
  }

  const buildOn = (from: Tag, name: ImageName): Promise<void> =>
    build(job, {
      title: name === 'cloud' ? 'cloud image' : 'workspace image',
      files: contexts[name].files,
      from: referenceOf(from),
      as: referenceOf(tag(name)),
      labels: { [CONTENT_LABEL]: contentOf(contexts[name]) },
    });
  const buildWorkspace = async (): Promise<void> => {
    if (needsTools) await buildOn(base, 'tools');
    if (!hasWorkspace) await buildOn(tag('tools'), 'workspace');
  };
  // The first failure stops the other build, and is the one reported.
  await Promise.all(
    [buildWorkspace(), ...(hasCloud ? [] : [buildOn(base, 'cloud')])].map((one) =>
      one.catch((error) => failure.abort(error)),
    ),
  );
  signal.throwIfAborted();
  return { workspace: referenceOf(tag('workspace')), cloud: referenceOf(tag('cloud')) };
}

/** Whether `ensureImages` would find both images on the engine, whoever built them. */
export async function imagesPresent(options: { docker: Dockerode; packageRoot: string }): Promise<boolean> {
  const { workspace, cloud } = await readContexts(options.packageRoot);
  const found = await Promise.all([workspace, cloud].map((context) => findImage(options.docker, context)));
  return found.every((id) => id !== undefined);
}
