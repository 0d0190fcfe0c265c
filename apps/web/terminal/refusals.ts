import type { RunRefusal } from '../../core/terminal/messages';
import { MAX_COMMAND_LENGTH } from '../../core/terminal/wire';
import type { Words } from '../words/words';

/** Why a Run button typed nothing. */
export function wordRefusal({ code, program = '', reason }: RunRefusal, words: Words['refusal']): string {
  const said = code ? words[code] : reason;
  return typeof said === 'string' ? said : said({ program, limit: MAX_COMMAND_LENGTH });
}
