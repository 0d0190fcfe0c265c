import { expect, test } from 'vitest';
import { catalogFor } from '../../core/messages/catalogs';
import { busyReason } from '../../core/terminal/busy-reason';
import type { RunRefusal } from '../../core/terminal/messages';
import { commandProblem } from '../../core/terminal/wire';
import { wordsOf } from '../words/words';
import { OFFLINE, UNANSWERED } from './connection';
import { wordRefusal } from './refusals';

test('every reason for not running a command has its translation', () => {
  const ru = wordsOf(catalogFor(['ru'])).refusal;
  const reasons = [
    ...[[['vim']], [], [['terraform', 'apply']]].map(busyReason),
    OFFLINE,
    UNANSWERED,
    ...['', 'x'.repeat(20_000), '\x03'].map(commandProblem),
  ];
  expect(reasons.map((reason) => wordRefusal(reason as RunRefusal, ru))).toEqual(
    Object.values({
      ...ru,
      open: 'открыт vim',
      running: 'ещё выполняется terraform apply',
      long: ru.long({ limit: 16_000 }),
    }),
  );
});
