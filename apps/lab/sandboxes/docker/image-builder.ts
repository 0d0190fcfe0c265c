import type Dockerode from 'dockerode';
import { mapValues } from 'es-toolkit';
import pLimit from 'p-limit';
import { BASE_STACK, STACK_NAMES, type StackName } from '../../../core/stacks/stacks';
import type { Images } from '../driver';
import { probeEngine } from './engine-probe';
import { ensureBase } from './image-base';
import { build } from './image-build';
import { type Contexts, type ImageContext, readContexts } from './image-context';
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

interface Options {
  docker: Dockerode;
  installation: string;
  packageRoot: string;
  onProgress(message: string): void;
  signal?: AbortSignal;
  /** Throws if there is no room for the tools of a stack other than the base. */
  assertRoom?(): Promise<void>;
}

/** Builds a stack's images when they are first needed. Their references are known before that. */
export class ImageBuilder {
  readonly images: Record<StackName, Images>;
  private readonly provided = new Map<StackName, Promise<void>>();
  /** Stacks share layers, which must not be built twice. */
  private readonly inTurn = pLimit(1);
  private readonly stopper = new AbortController();

  private constructor(
    private readonly options: Options,
    private readonly contexts: Contexts,
  ) {
    this.images = mapValues(contexts, ({ workspace, cloud }) => ({
      workspace: referenceOf(this.tagOf(workspace)),
      cloud: referenceOf(this.tagOf(cloud)),
    }));
  }

  static async open(options: Options): Promise<ImageBuilder> {
    return new ImageBuilder(options, await readContexts(options.packageRoot));
  }

  /** A build that failed is tried again by the next caller. */
  provide(stack: StackName): Promise<void> {
    const building = this.provided.get(stack) ?? this.inTurn(() => this.build(stack));
    this.provided.set(stack, building);
    building.catch(() => this.provided.delete(stack));
    return building;
  }

  stop(): void {
    this.stopper.abort();
  }

  private tagOf({ name, hash }: ImageContext): Tag {
    return tagOf(this.options.installation, name, hash);
  }

  private async hold(id: string | undefined, as: Tag): Promise<boolean> {
    if (id) await this.options.docker.getImage(id).tag(as);
    return id !== undefined;
  }

  /** Those that must be built to have this image, in order. The ones that exist are held. */
  private async missingFor(context?: ImageContext): Promise<ImageContext[]> {
    if (!context) return [];
    const [isBuilt, below] = await Promise.all([
      findImage(this.options.docker, context).then((id) => this.hold(id, this.tagOf(context))),
      this.missingFor(context.parent),
    ]);
    return isBuilt ? [] : [...below, context];
  }

  private async build(stack: StackName): Promise<void> {
    const { docker, installation, onProgress } = this.options;
    const { workspace, cloud } = this.contexts[stack];
    const base = tagOf(installation, 'base', BASE_VERSION);
    const [, ...chains] = await Promise.all([
      this.hold(await findBase(docker), base),
      this.missingFor(workspace),
      this.missingFor(cloud),
    ]);

    const failure = new AbortController();
    const given = this.options.signal ? [this.options.signal] : [];
    const signal = AbortSignal.any([failure.signal, this.stopper.signal, ...given]);
    const job = { docker, onProgress, signal };
    if (chains.flat().some(({ name, parent }) => name === 'tools' && parent))
      await this.options.assertRoom?.();
    if (chains.flat().some(({ parent }) => !parent)) {
      await ensureBase(job, installation);
      // An engine that can run no sandbox says so before minutes of building.
      await probeEngine(docker, { installation, image: referenceOf(base) });
    }

    const buildAll = async (chain: ImageContext[]): Promise<void> => {
      for (const context of chain) {
        const role = context.name === 'cloud' ? 'cloud' : 'workspace';
        await build(job, {
          title: stack === BASE_STACK ? `${role} image` : `${role} image of ${stack}`,
          files: context.files,
          from: referenceOf(context.parent ? this.tagOf(context.parent) : base),
          as: referenceOf(this.tagOf(context)),
          labels: { [CONTENT_LABEL]: contentOf(context) },
        });
      }
    };
    // The first failure stops the other build, and is the one reported.
    await Promise.all(chains.map((chain) => buildAll(chain).catch((error) => failure.abort(error))));
    signal.throwIfAborted();
  }
}

/** Builds what the engine lacks of these stacks, and returns this installation's references to all images. */
export async function ensureImages(
  options: Options,
  stacks: StackName[] = STACK_NAMES,
): Promise<Record<StackName, Images>> {
  const builder = await ImageBuilder.open(options);
  for (const stack of stacks) await builder.provide(stack);
  return builder.images;
}

/** The stacks whose images are on the engine, whoever built them. */
export async function stacksBuilt(options: { docker: Dockerode; packageRoot: string }): Promise<StackName[]> {
  const contexts = await readContexts(options.packageRoot);
  const built: StackName[] = [];
  for (const stack of STACK_NAMES) {
    const found = await Promise.all(
      Object.values(contexts[stack]).map((one) => findImage(options.docker, one)),
    );
    if (!found.includes(undefined)) built.push(stack);
  }
  return built;
}
