import { stringify } from 'csv-stringify/sync';
import { range } from 'es-toolkit';
import type { ClassReport, Grade } from '../../core/classes/report';

const RESULT_NAMES: Record<Grade['result'], string> = {
  alone: 'Solved alone',
  solution: 'Solved with the solution',
  skipped: 'Skipped steps',
  unfinished: 'Unfinished',
  'not-started': 'Not started',
};

const COLUMNS: Record<string, (grade: Grade) => string | number> = {
  result: ({ result }) => RESULT_NAMES[result],
  'steps solved alone': ({ alone }) => alone,
  'steps solved with the solution': ({ solution }) => solution,
  'steps skipped': ({ skipped }) => skipped,
  hints: ({ hints }) => hints,
  // Whole, since a decimal point is not one in every country.
  minutes: ({ spentMs }) => Math.round(spentMs / 60_000),
  damage: ({ damage }) => damage,
};

/** A spreadsheet reads dates in its own language, whatever the class's is. */
const LOCALES = 'en de fr es pt it nl pl cs sv da nb fi tr ru uk el ro hu id'.split(' ');
const MONTHS = LOCALES.flatMap((locale) =>
  range(12).map((month) => new Date(2000, month, 15).toLocaleString(locale, { month: 'long' }).toLowerCase()),
);

/** A spreadsheet would make 7 of 007, and a date of 1/2 or May 5, quoted or not. */
function asText(name: string): string {
  const word = /^(\p{L}{3,})[\s.,/-]*\p{Nd}/u.exec(name)?.[1]?.toLowerCase();
  const isDate = word && MONTHS.some((month) => month.startsWith(word));
  return isDate || /^[\p{Nd}.,($€£¥]|^(true|false)$/iu.test(name) ? `'${name}` : name;
}

/** A row for each member. Without the byte-order mark, Excel would misread every name that is not ASCII. */
export function gradebookOf({ lessons, members }: ClassReport): string {
  const heading = lessons.flatMap(({ title }) => Object.keys(COLUMNS).map((column) => `${title}: ${column}`));
  const rows = members.map(({ name, grades }) => [
    asText(name),
    ...grades.flatMap((grade) => Object.values(COLUMNS).map((cell) => cell(grade))),
  ]);
  return stringify([['Name', ...heading], ...rows], {
    bom: true,
    escape_formulas: true,
    quoted_string: true,
    record_delimiter: 'windows',
  });
}
