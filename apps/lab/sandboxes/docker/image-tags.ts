import type Dockerode from 'dockerode';
import { messageOf, Problem } from '../../../core/problem';
import type { ImageContext, ImageName } from './image-context';

// Installations on one engine share images. Each holds a tag of its own, and an image goes with its last tag.

/** On everything that a build makes, leftovers included. The Dockerfiles set it. */
export const OURS_LABEL = 'tfgarden.image';
export const CONTENT_LABEL = 'tfgarden.content';
export const BASE_VERSION = 'bookworm';

const HELD_TAG = /^tfgarden-([^/]+)\/(base|tools|workspace|cloud|server):/;

export const holderOf = (tag: string): string | undefined => HELD_TAG.exec(tag)?.[1];

export interface Tag {
  repo: string;
  tag: string;
}

export function tagOf(installation: string, name: ImageName | 'base' | 'server', version: string): Tag {
  return { repo: `tfgarden-${installation}/${name}`, tag: version };
}

export function referenceOf({ repo, tag }: Tag): string {
  return `${repo}:${tag}`;
}

/** Podman lists a name in full, with the registry that it takes for granted. */
export function shortName(reference: string): string {
  return reference.replace(/^(docker\.io|localhost)\//, '');
}

export function tagsOf({ RepoTags }: Dockerode.ImageInfo): string[] {
  return (RepoTags ?? []).map(shortName);
}

export function contentOf({ name, hash }: Pick<ImageContext, 'name' | 'hash'>): string {
  return `${name}-${hash}`;
}

export async function findImage(docker: Dockerode, context: ImageContext): Promise<string | undefined> {
  const images = await docker.listImages({ filters: { label: [`${CONTENT_LABEL}=${contentOf(context)}`] } });
  // An unfinished build on top of the image inherits the label, but has no tag.
  return images.find((image) => tagsOf(image).some((tag) => HELD_TAG.test(tag)))?.Id;
}

export async function findBase(docker: Dockerode): Promise<string | undefined> {
  const images = await docker.listImages({ filters: { label: [`${OURS_LABEL}=base`] } });
  const isBase = (tag: string): boolean => HELD_TAG.test(tag) && tag.endsWith(`/base:${BASE_VERSION}`);
  return images.find((image) => tagsOf(image).some(isBase))?.Id;
}

/** Removes this installation's tags, and returns their number. What nobody else holds goes with them. */
export async function releaseTags(docker: Dockerode, installation: string): Promise<number> {
  const own = (await heldTags(docker)).filter((tag) => holderOf(tag) === installation);
  for (const tag of own) {
    try {
      await docker.getImage(tag).remove();
    } catch (error) {
      if ((error as { statusCode?: number }).statusCode === 404) continue;
      throw new Problem(
        `Could not remove the image ${tag}. Remove the containers that use it. ${messageOf(error)}`,
      );
    }
  }
  if ((await heldTags(docker)).length === 0) {
    await docker.pruneImages({ filters: { dangling: ['true'], label: [OURS_LABEL] } });
  }
  return own.length;
}

export async function heldTags(docker: Dockerode): Promise<string[]> {
  const images = await docker.listImages();
  return images.flatMap(tagsOf).filter((tag) => HELD_TAG.test(tag));
}
