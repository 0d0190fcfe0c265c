import { extname } from 'node:path';
import type { Picture } from '../../core/lesson/bundle';
import { picturePath } from '../../core/lesson/markdown';
import { Problem } from '../../core/problem';
import { type LessonFolder, MB } from './lesson-folder';

const MAX_PICTURE_MB = 2;
const MAX_TOTAL_MB = 10;
const TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.svg': 'image/svg+xml',
};

/** Gathers the pictures of a lesson and its translations. Each failure is a `Problem`. */
export class Pictures {
  readonly byPath: Record<string, Picture> = {};
  private total = 0;

  constructor(private readonly folder: LessonFolder) {}

  add(url: string): void {
    const path = picturePath(url);
    if (path === undefined) {
      throw new Problem(
        'Pages fetch no picture from elsewhere. Save it in the lesson’s folder, and give its path there.',
      );
    }
    if (Object.hasOwn(this.byPath, path)) return;
    const type = TYPES[extname(path).toLowerCase()];
    if (!type)
      throw new Problem(`"${path}" is not a picture of a known kind: ${Object.keys(TYPES).join(', ')}.`);
    const bytes = this.folder.bytes(path, MAX_PICTURE_MB);
    if (this.total + bytes.length > MAX_TOTAL_MB * MB)
      throw new Problem(`With ${path}, the lesson’s pictures are over the limit of ${MAX_TOTAL_MB} MB.`);
    this.total += bytes.length;
    this.byPath[path] = { type, base64: bytes.toString('base64') };
  }
}
