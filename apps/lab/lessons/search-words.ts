/** Finds lessons by plain words, in any language that they have. It reads only what a lesson's page shows. */
import { maxBy, uniq, uniqBy } from 'es-toolkit';
import MiniSearch from 'minisearch';
import type { Bundle } from '../../core/lesson/bundle';
import { withPlaceholders } from '../../core/fields/facts';
import { inLanguage, languagesOf } from '../../core/lesson/languages';
import type { LessonMatch } from '../../core/lesson/search';
import { catalogFor, LANGUAGES } from '../../core/messages/catalogs';

/** The share of the words that a lesson must have. */
const ENOUGH = 0.7;
const BOOSTS = { title: 5, summary: 3, errors: 3, topic: 3, headings: 1.5, story: 1 };
const FILLERS = new Set(
  [
    'an and are be by can do does for from how in is it my not of on or the to was what when why with',
    'во из как мой моя на не но от по почему при что это',
    'au avec ce comment dans de des du en est et la le les ma mes mon ne pas pour pourquoi que qui sur un une',
  ].flatMap((list) => list.split(' ')),
);
/** True of every lesson, so they count only when nothing else is asked. */
const EVERYWHERE = /^(terraform|opentofu|errors?|erreurs?|ошибк.*|エラー)$/;

type Page = Record<keyof typeof BOOSTS | 'slug' | 'language', string> & { id: number };

const words = new Intl.Segmenter('ja', { granularity: 'word' });
const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

function termsOf(text: string): string[] {
  const folded = text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/(?<=[a-zе])\p{M}/gu, '')
    .normalize('NFC');
  return (folded.match(/[\p{L}\p{N}]+/gu) ?? [])
    .flatMap((run) => Array.from(words.segment(run), ({ segment }) => segment))
    .filter((term) => !FILLERS.has(term) && !/^([a-zа-я]|\p{sc=Hiragana}+)$/u.test(term));
}

/** The index matches by prefix, so cutting the ending off finds the word's other forms. */
function stemOf(term: string): string {
  return term.replace(/(?<=\p{L}{4})(ing|ed|es|s|[аеиоуыьэюяй]{1,2}[вмх]?и?)$/u, '');
}

function plain(markdown: string): string {
  return withPlaceholders(markdown)
    .replace(/\]\([^)\s]*\)|[`*[]/g, '')
    .replace(/(?<!\n)\n(?!\n)/g, ' ');
}

function pageOf(bundle: Bundle, language: string): Omit<Page, 'id'> {
  const { title, summary, topic, story = '', steps } = inLanguage(bundle, language).lesson;
  const names = LANGUAGES.flatMap(
    (tag) => catalogFor([tag]).messages[`page.topics.${bundle.lesson.topic}`] ?? [],
  );
  return {
    slug: bundle.slug,
    language,
    title,
    summary,
    errors: (bundle.lesson.errors ?? []).join('\n'),
    topic: [topic, ...names].join('\n'),
    headings: steps.map((step) => plain(step.title)).join('\n'),
    story: plain(story),
  };
}

function sentenceWith(page: Page, terms: string[]): string {
  const all = (Object.keys(BOOSTS) as (keyof typeof BOOSTS)[]).flatMap((field) =>
    Array.from(sentences.segment(page[field]), ({ segment }) => segment.trim()),
  );
  const held = (sentence: string): number =>
    uniq(termsOf(sentence).filter((term) => terms.includes(term))).length;
  return maxBy(all, held) ?? '';
}

export class WordSearch {
  private readonly pages: Page[];
  private readonly index = new MiniSearch<Page>({ fields: Object.keys(BOOSTS), tokenize: termsOf });

  constructor(bundles: Bundle[]) {
    this.pages = bundles
      .flatMap((bundle) => languagesOf(bundle).map((language) => pageOf(bundle, language)))
      .map((page, id) => ({ ...page, id }));
    this.index.addAll(this.pages);
  }

  /** `isRead` says whether the reader is shown that lesson in that language. */
  find(text: string, isRead: (slug: string, language: string) => boolean): LessonMatch[] {
    const all = termsOf(text);
    const telling = all.filter((term) => !EVERYWHERE.test(term));
    const asked = uniq((telling.length ? telling : all).map(stemOf));
    const found = this.index
      .search('', {
        tokenize: () => asked,
        boost: BOOSTS,
        prefix: true,
        fuzzy: (term) => (term.length > 6 ? 1 : false),
      })
      .filter(({ queryTerms }) => queryTerms.length >= asked.length * ENOUGH)
      .map(({ id, terms }) => ({ page: this.pages[id as number] as Page, terms }));
    return uniqBy(found, ({ page }) => page.slug).map((best) => {
      const { slug } = best.page;
      const { page, terms } =
        found.find(({ page }) => page.slug === slug && isRead(slug, page.language)) ?? best;
      return { slug, by: 'words', line: sentenceWith(page, terms), language: page.language };
    });
  }
}
