import { expect, test } from 'vitest';
import { judgeCommand } from './checks/command';
import { judgeConfiguration } from './checks/config';
import { compare } from './evidence/compare';
import { anyOf, opposite } from './evidence/outcome';
import { judgePlan } from './checks/plan';
import { judgeQuestion } from './judge/question';
import { inSetting } from './evidence/setting';
import { judgeState } from './checks/state';
import type { Outcome } from './verdict';
import { catalogFor, english, translate } from './messages/catalogs';
import { msg } from './messages/message';
import { shownDiagnostics, shownResult } from './shown';

const said = (language: 'ru' | 'ja' | 'fr', outcome: Outcome) => {
  const { expected, actual } = shownResult({ id: 'check', goal: 'Goal', ...outcome }, [language]);
  return [expected, actual];
};
const plan = {
  resource_changes: [{ address: 'aws_vpc.main', change: { actions: ['create'], after: { name: 'a' } } }],
};
const state = {
  resources: [{ mode: 'managed', type: 'aws_vpc', name: 'main', instances: [{ status: 'tainted' }] }],
};

test('what the judge says is reworded around the addresses and commands in it', () => {
  expect(said('ru', judgePlan({ empty: true }, plan))).toEqual(['изменений нет', 'aws_vpc.main: создание']);
  expect(said('fr', judgePlan({ counts: { add: 0, destroy: 1 } }, plan))).toEqual([
    '0 à ajouter, 1 à détruire',
    '1 à ajouter, 0 à détruire',
  ]);
  expect(said('ja', judgePlan({ address: 'aws_vpc.main', attribute: 'cidr', equals: 'b' }, plan))).toEqual([
    'プラン上の aws_vpc.main.cidr が b である',
    'その値がない',
  ]);
  expect(said('ru', judgeState({ address: 'aws_vpc.main', is: 'untainted' }, state))).toEqual([
    'aws_vpc.main без пометки tainted',
    'aws_vpc.main с пометкой tainted',
  ]);
  expect(said('fr', judgeCommand({ program: 'terraform', args: ['plan'] }, []))).toEqual([
    'vous avez lancé terraform plan',
    'vous n’avez pas lancé terraform',
  ]);
});

test('joined and negated conditions are reworded part by part, and still known as negated', () => {
  const tainted = judgeState({ address: 'aws_vpc.main', is: 'tainted' }, state);
  const [expected] = said('ru', anyOf([opposite(tainted), judgePlan({ empty: true }, plan)]));
  expect(expected).toBe('не так: aws_vpc.main с пометкой tainted\nили изменений нет');
  const isNegated = (found: Outcome) => shownResult({ id: 'check', goal: '', ...found }, ['ru']).negated;
  expect([opposite(tainted), tainted].map(isNegated)).toEqual([true, undefined]);
});

test.each(['no changes', 'a is present', '1 to add', 'it fails\nx: create'])(
  'the learner’s own %j stays as it is, in a file and in a reply',
  (text) => {
    expect(said('ru', compare({ subject: 'notes.txt', value: text }, { includes: 'x is {value}' }))).toEqual([
      'notes.txt содержит x is {value}',
      text,
    ]);
    expect(said('ru', judgeQuestion({ prompt: '?', correct: ['tulip'] }, text))[1]).toBe(text);
  },
);

test('Terraform’s own words stay, under advice that is translated', () => {
  const error = 'Error: aws_vpc.main is tainted';
  expect(
    said('ja', {
      status: 'misses',
      expected: msg('expected.succeeds', { command: 'validate' }),
      actual: error,
    })[1],
  ).toBe(error);
  const advice = 'The lock file does not list every provider that the code needs. Run terraform init.';
  expect(translate([msg('advice.lockFile'), `\n\n${error}\nSaving your work`], ['ru'])).toBe(
    `В lock-файле перечислены не все провайдеры, нужные коду. Выполните terraform init.\n\n${error}\nSaving your work`,
  );
  expect(english(msg('advice.lockFile'))).toBe(advice);
});

test('a message inside another is translated whole', () => {
  const notice = msg('busy.running', { program: 'terraform console', detail: msg('busy.console') });
  expect(translate(notice, ['ja'])).toBe(
    'terraform console がまだ実行中のため、チェックは待機しています。exit と入力すると終了できます。',
  );
});

test('the variables that a check set are said in every language, around what it expected', () => {
  const found = inSetting({ vars: { note: 'a: b', size: 2 } }, judgePlan({ counts: { add: 0 } }, plan));
  const flags = "-var 'note=a: b' -var 'size=2'";
  expect(english(found.expected ?? '')).toBe(`with ${flags}: 0 to add`);
  expect(said('ru', found)).toEqual([`при ${flags}: добавить: 0`, 'добавить: 1']);
  expect(said('ja', found)[0]).toBe(`${flags} を指定した場合：追加 0 件`);
  expect(said('fr', inSetting({ dir: 'a', workspace: 'b' }, found))[0]).toBe(
    `dans le dossier a : dans l’espace de travail b : avec ${flags} : 0 à ajouter`,
  );
});

test('a command’s order and excluded flags, and a recorded backend, are reworded', () => {
  const apply = { program: 'terraform' as const, args: ['apply'] };
  const check = { ...apply, args: ['plan'], without: ['-lock=false'], after: apply };
  expect(said('fr', judgeCommand(check, []))).toEqual([
    'vous avez lancé terraform plan sans -lock=false après votre dernier terraform apply',
    'vous n’avez pas lancé terraform apply',
  ]);
  expect(said('ru', judgeCommand({ ...apply, without: ['-lock=false'], last: true }, []))[0]).toBe(
    'последним таким запуском был terraform apply без -lock=false',
  );
  expect(said('ru', judgeConfiguration({ backend: { key: 'a' } }, {}))).toEqual([
    'backend.key в записи init = a',
    'init не записал никакого бэкенда',
  ]);
});

test('advice is translated, and Terraform’s text before it is not', () => {
  const said = {
    severity: 'error' as const,
    summary: 'Failed to download module',
    detail: 'Could not download.',
  };
  const detail = [said.detail, '\n\n', msg('advice.modules')];
  expect(shownDiagnostics([{ ...said, detail }], ['fr'])).toEqual([
    { ...said, detail: `${said.detail}\n\n${catalogFor(['fr']).messages['advice.modules']}` },
  ]);
});
