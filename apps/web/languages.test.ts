import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { readerOf } from './languages';
import { withNodes } from './words/with-nodes';
import { wordsOf } from './words/words';

const instructorWords = (language: string) => wordsOf(readerOf([language], 'instructor').catalog).instructor;

test('only the instructor’s pages get the instructor’s messages', () => {
  expect(wordsOf(readerOf(['ru']).catalog).instructor).toBeUndefined();
  expect(instructorWords('ru').learners({ count: 22 })).toBe('22 ученика');
});

test('an element goes where the language puts it', () => {
  const goTo = (language: string) =>
    renderToStaticMarkup(
      withNodes(instructorWords(language).invitation.goTo, { address: createElement('b', {}, 'x') }),
    );
  expect(goTo('en')).toBe('Go to <b>x</b> and enter');
  expect(goTo('ja')).toMatch(/^<b>x<\/b> を/);
});
