import type { Question } from '../lesson/schema';
import type { Outcome } from '../verdict';

function plain(answer: string): string {
  return answer
    .normalize('NFKC')
    .trim()
    .replaceAll(/^["'`“‘«]+|["'`”’»]+$/g, '')
    .replaceAll(/\s+/g, ' ')
    .toLowerCase();
}

/** Never says what was expected, since that is the answer. */
export function judgeQuestion(question: Question, reply: string | undefined): Outcome & { message?: string } {
  if (reply === undefined) return { status: 'blocked', actual: 'no answer yet' };
  if (question.correct.some((correct) => plain(correct) === plain(reply))) return { status: 'holds' };
  const choice = question.choices?.find(({ id }) => id === reply);
  return { status: 'misses', actual: choice ? undefined : reply, message: choice?.feedback };
}
