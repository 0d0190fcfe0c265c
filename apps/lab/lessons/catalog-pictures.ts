/** Which of a lesson's pictures a view may show, and where they are served. */
import { mapValues, pick } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';
import type { Bundle, Picture } from '../../core/lesson/bundle';
import { picturePath } from '../../core/lesson/markdown';
import { hashOf } from '../shared/hash';

/** The fields of views that hold an author's Markdown, and never a learner's words. */
const MARKDOWN_FIELDS = ['story', 'body', 'text', 'name', 'purpose', 'success', 'goal', 'prompt', 'message'];
/** A lesson gets no picture from a text near this long, which could take the parser quadratic time. */
const MAX_LENGTH = 25_000;

const pictureIds = new WeakMap<Picture, string>();
const pathsByText = new LRUCache<string, string[]>({ max: 1000, memoMethod: parsePaths });

function parsePaths(markdown: string): string[] {
  const paths: string[] = [];
  try {
    visit(fromMarkdown(markdown), (node) => {
      if (node.type === 'image' || node.type === 'definition') paths.push(picturePath(node.url) ?? '');
    });
  } catch (error) {
    // It nests too deeply, which the author has been told.
    if (!(error instanceof RangeError)) throw error;
  }
  return paths;
}

function pathsIn(node: unknown, field = ''): string[] {
  if (typeof node !== 'string')
    return Object.entries(node ?? {}).flatMap(([key, inner]) => pathsIn(inner, key));
  const worthParsing = MARKDOWN_FIELDS.includes(field) && node.includes('![') && node.length <= MAX_LENGTH;
  return worthParsing ? pathsByText.memo(node) : [];
}

/** By content, so that a browser keeps a picture until it changes, and nobody can guess its address. */
function pictureId(picture: Picture): string {
  const id = pictureIds.get(picture) ?? hashOf(picture);
  pictureIds.set(picture, id);
  return id;
}

export function pictureIn(bundle: Bundle, id: string): Picture | undefined {
  return Object.values(bundle.pictures ?? {}).find((picture) => pictureId(picture) === id);
}

/** Only those that `shown` names, since a hint's picture is as secret as the hint. */
export function pictureAddresses({ pictures }: Bundle, path: string, shown: unknown): Record<string, string> {
  if (!pictures) return {};
  return mapValues(
    pick(pictures, pathsIn(shown)),
    (picture) => `/api/v1${path}/pictures/${pictureId(picture)}`,
  );
}
