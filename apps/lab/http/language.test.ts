import { expect, test } from 'vitest';
import { chooseLanguage } from '../../core/messages/choose-language';
import { languagesIn } from './language';

test.each([
  ['/?lang=ru', 'en', 'en', 'ru'],
  ['/', 'ru', 'en', 'ru'],
  ['/?lang=de', 'ru', 'en', 'ru'],
  ['/?lang=%E0<b>', '', 'de, en;q=0.5, ru-RU;q=0.8', 'ru'],
  ['/', '', 'PT-br', 'pt-BR'],
  ['/', '', 'pt', 'pt-PT'],
  ['/', '', 'ru;q=0, de, *', undefined],
])('%s with the choice "%s" and Accept-Language %s reads %s', (url, choice, accepted, language) => {
  const headers = { cookie: `tfgarden_language=${choice}`, 'accept-language': accepted };
  expect(chooseLanguage(['en', 'ru', 'pt-PT', 'pt-BR'], languagesIn({ url, headers }))).toBe(language);
});
