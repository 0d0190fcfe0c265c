import type { Language } from '../interface-languages';
import type { CheckResult } from '../verdict';
import { ABSENCES, FINDINGS } from './finding.phrases';
import { ACTIONS, COUNTS, EXPECTATIONS, ORDERS, RUNS, STATEMENTS, SUBJECTS } from './judge.phrases';
import { eachPart, phrasebook, type Translate } from './phrasebook';
import { messageIn } from './sentences';

const COUNT_LIST = /^\d+ to [a-z]+(, \d+ to [a-z]+)*$/;
/** A value may have lines of its own. */
const CLAUSE_BREAK = /\n(?=and |or )/;
/** A check that compares a value reports that value, which is the learner's text. */
const COMPARISON =
  / (includes|matches|grants the same as) | is (?!(declared|present|absent|(un)?tainted|a plan of the present code)$)/;

const counts = eachPart(', ', phrasebook(COUNTS));
const action = phrasebook(ACTIONS);
const subject: Translate = phrasebook(SUBJECTS, { subject: (language, text) => subject(language, text) });

const flagged = phrasebook(RUNS);
const ordered = phrasebook(ORDERS, { run: flagged });
const run: Translate = (language, text) => flagged(language, ordered(language, text));

const actions: Translate = (language, text) => {
  const names = text.split(/ and |,/);
  if (!names.every((name) => Object.hasOwn(ACTIONS, name))) return text;
  return new Intl.ListFormat(language).format(names.map((name) => action(language, name)));
};

function orCounts(translate: Translate): Translate {
  return (language, text) => (COUNT_LIST.test(text) ? counts : translate)(language, text);
}

const expectation: Translate = orCounts(
  phrasebook(
    { ...EXPECTATIONS, ...STATEMENTS },
    { subject, actions, run, expectation: (language, text) => expectation(language, text) },
  ),
);
const absence = phrasebook(ABSENCES);
const finding = orCounts(phrasebook({ ...ABSENCES, ...FINDINGS, ...STATEMENTS }, { subject, actions }));

function actualIn(language: Language, actual: string, { status, expected }: CheckResult): string {
  // With nothing expected, it is a reply to a question or a script's output.
  if (expected === undefined) return status === 'blocked' ? absence(language, actual) : actual;
  const compared = expected.split(CLAUSE_BREAK).some((clause) => COMPARISON.test(clause));
  return eachPart('\n', (_, line) => {
    if (compared) return absence(language, line);
    // `ADDRESS: ACTION` is ours, but `Error: ...` and a cloud's `Code: message` are not.
    const quoted = /^[A-Z][\w.]*: /.test(line);
    return quoted ? line : finding(language, line);
  })(language, actual);
}

export function resultIn(language: Language, result: CheckResult): CheckResult {
  const { expected, actual, diagnostic, parts } = result;
  return {
    ...result,
    expected: expected
      ?.split(CLAUSE_BREAK)
      .map((clause) => expectation(language, clause))
      .join('\n'),
    actual: actual && actualIn(language, actual, result),
    diagnostic: diagnostic && messageIn(language, diagnostic),
    parts: parts?.map((part) => resultIn(language, part)),
  };
}
