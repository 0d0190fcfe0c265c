import type { Words } from '../words/words';
import type { Found } from './tab';

/** Why there is nothing to show, or nothing if there is. */
export function noticeOf(words: Words['editorNotice'], found: Found): string {
  if (found.kind === 'text' || found.kind === 'picture') return '';
  return found.kind === 'refused' ? words.refused[found.code] : words[found.kind];
}
