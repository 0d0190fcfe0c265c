import { expect, test } from 'vitest';
import { judgeQuestion } from './question';

test.each([
  [' “État  Tainted” ', 'holds'],
  ['`e\u0301tat tainted`', 'holds'],
  ['état untainted', 'misses'],
  ['', 'misses'],
  [undefined, 'blocked'],
])('the short answer %j %s', (reply, status) => {
  expect(judgeQuestion({ prompt: '?', correct: ['other', 'état tainted'] }, reply).status).toBe(status);
});

test('a wrong choice gets its feedback, and never the answer', () => {
  const choices = [
    { id: 'state', text: 'State' },
    { id: 'cloud', text: 'Cloud', feedback: 'Look again.' },
  ];
  const question = { prompt: '?', choices, correct: ['state'] };
  expect(judgeQuestion(question, 'cloud')).toEqual({ status: 'misses', message: 'Look again.' });
  expect(judgeQuestion(question, 'state')).toEqual({ status: 'holds' });
});
