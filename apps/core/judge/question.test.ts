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

test.each([
  ['serial', '  "serial": 8,', 'holds'],
  ['serial', 'serial = 8', 'holds'],
  ['serial', '"serial",', 'holds'],
  ['serial', '"serial":', 'holds'],
  ['8', '"serial": 8,', 'holds'],
  ['ci@runner-7', '│   Who:       ci@runner-7', 'holds'],
  ['Who: ci@runner-7', '│   Who:       ci@runner-7', 'holds'],
  ['eu-west-1', '  region = "eu-west-1"', 'holds'],
  ['availability_zone', '│   12:   availability_zone = var.zone', 'holds'],
  ['vpc_id', '  ~ vpc_id = "vpc-1" -> (known after apply) # forces replacement', 'holds'],
  ['serial', '"version": 4,', 'misses'],
  ['serial', '"serial": 8, "lineage": "a"', 'misses'],
  ['serial', '{ "version": 4, "serial": 8 }', 'misses'],
  ['serial', 'serial: lineage', 'misses'],
  ['serial', 'lineage: serial', 'misses'],
  ['serial', 'serial, lineage', 'misses'],
  ['8', '"serial": 88,', 'misses'],
  ['8', '-8', 'misses'],
  ['eu-west-1', 'us-east-1: eu-west-1', 'misses'],
  ['eu-west-1', 'region = "eu-west-1" -> "us-east-1"', 'misses'],
  ['ci@runner-7', '│ ID: 1 │ Who: ci@runner-7', 'misses'],
  ['ci@runner-7', '│ Who: ci@runner-7 │ Version: 1.9.8', 'misses'],
  ['ci@runner-7', '│', 'misses'],
])('where %j is right, the pasted %j %s', (correct, reply, status) => {
  expect(judgeQuestion({ prompt: '?', correct: [correct] }, reply).status).toBe(status);
});
