import { interfaceLanguage } from '../interface-languages';
import { isRule } from '../rules/ids';
import type { CheckResult } from '../verdict';
import type { AttemptView } from '../views';
import { resultIn } from './outcomes';
import { messageIn } from './sentences';

/** Puts what the server and the checker said into the interface's language. `languages` are the reader's. */
export function inReadersWords(view: AttemptView, languages: string[]): AttemptView {
  const language = interfaceLanguage(languages);
  if (language === 'en') return view;
  const say = (text: string | undefined): string | undefined => text && messageIn(language, text);
  // A check's goal and message are its author's, and come from the lesson's translation.
  const reword = (result: CheckResult): CheckResult => ({
    ...resultIn(language, result),
    ...(isRule(result.id) && { goal: messageIn(language, result.goal), message: say(result.message) }),
  });
  const { sandbox, verdict } = view;
  return {
    ...view,
    sandbox:
      sandbox.state === 'starting'
        ? { ...sandbox, stage: messageIn(language, sandbox.stage) }
        : sandbox.state !== 'ready' && sandbox.reason
          ? { ...sandbox, reason: messageIn(language, sandbox.reason) }
          : sandbox,
    checking: say(view.checking),
    notice: say(view.notice),
    verdict: verdict && {
      ...verdict,
      notice: say(verdict.notice),
      checks: verdict.checks.map(reword),
      guards: verdict.guards.map(reword),
    },
  };
}
