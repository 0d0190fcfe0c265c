import type { Question } from '../lesson/schema';
import { msg } from '../messages/message';
import type { Outcome } from '../verdict';

/** What Terraform puts before a line: a plan's mark for a change, or an error's line number. */
const MARGIN = /^(?:[-+~]|-\/\+|\+\/-|\d+:) /;
const SETTING = /^"?([a-z_][\w.-]*)"? ?(?:=|:) ?(.*)$/;
/** One value as Terraform or JSON prints it. A lone word is none, so `serial: lineage` is two guesses. */
const VALUE = String.raw`(?:"(?:[^"\\]|\\.)*"|-?\d[\d.]*|true|false|null|\w+\.[\w.-]+|\([a-z ]+\)|\[\]?|\{\}?)`;
const PRINTED_VALUE = new RegExp(`^(?:${VALUE}(?: -> ${VALUE})?(?: # forces replacement)?)?$`);

function plain(answer: string): string {
  return answer
    .normalize('NFKC')
    .trim()
    .replaceAll(/^["'`“‘«]+|["'`”’»]+$/g, '')
    .replaceAll(/\s+/g, ' ')
    .toLowerCase();
}

/** What a reply may mean. A pasted line that sets one thing stands for its name and for its value. */
function meaningsOf(reply: string): string[] {
  const line = reply
    .normalize('NFKC')
    .replaceAll(/[\s│╷╵]+/g, ' ')
    .trim()
    .replace(/ ?,$/, '')
    .toLowerCase();
  const bare = line.replace(MARGIN, '');
  const [, name, value = ''] = SETTING.exec(bare) ?? [];
  if (name === undefined) return [reply, line, bare];
  const isPrinted = PRINTED_VALUE.test(value);
  // A labelled line, such as a lock's `Who: ci@runner-7`, has a plain word for its name and no quotes.
  const isLabelled = /^[a-z]+: /.test(bare) && !/^[a-z_]+$/.test(value);
  return [reply, line, bare, ...(isPrinted ? [name] : []), ...(isPrinted || isLabelled ? [value] : [])];
}

/** Never says what was expected, since that is the answer. */
export function judgeQuestion(question: Question, reply: string | undefined): Outcome & { message?: string } {
  if (reply === undefined) return { status: 'blocked', actual: msg('actual.noAnswer') };
  const meanings = (question.choices ? [reply] : meaningsOf(reply)).map(plain);
  if (question.correct.some((correct) => meanings.includes(plain(correct)))) return { status: 'holds' };
  const choice = question.choices?.find(({ id }) => id === reply);
  return { status: 'misses', actual: choice ? undefined : reply, message: choice?.feedback };
}
