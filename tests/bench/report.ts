import { sumBy } from 'es-toolkit';
import type { Figure, Row, Unit } from './figures';
import type { Settings } from './harness/bench';

export interface Result {
  name: string;
  seconds: number;
  rows: Row[];
  /** Why the measure stopped short. */
  failure?: string;
}

export interface Report {
  host: string;
  settings: Settings;
  results: Result[];
}

const HEADINGS = ['Measure', 'n', 'Median', 'p95', 'Baseline: median, p95', 'Ratio', 'Target', 'Met'];

function amount(value: number, unit: Unit): string {
  return `${Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3))} ${unit}`;
}

function ratioOf({ ratio, unit }: Row): string {
  if (ratio === undefined) return '';
  const [less, more] = unit === 's' || unit === 'ms' ? ['faster', 'slower'] : ['less', 'more'];
  return ratio < 1 ? `${(1 / ratio).toFixed(2)}× ${less}` : `${ratio.toFixed(2)}× ${more}`;
}

function cellsOf(row: Row): string[] {
  const { title, unit, value, baseline, target = '', met, note } = row;
  const amounts = ({ median, p95 }: Figure): string[] => [amount(median, unit), amount(p95, unit)];
  return [
    note ? `${title} (${note})` : title,
    String(value.samples.length),
    ...amounts(value),
    baseline ? `${baseline.title} (n ${baseline.samples.length}): ${amounts(baseline).join(', ')}` : '',
    ratioOf(row),
    target,
    met === undefined ? '' : met ? 'yes' : '**no**',
  ];
}

function tableOf(rows: Row[]): string {
  const lines = [HEADINGS, ...rows.map(cellsOf)].map((cells) =>
    cells.map((cell) => cell.replaceAll('|', '\\|').replaceAll(/\s+/g, ' ')),
  );
  const widths = HEADINGS.map((_, at) => Math.max(3, ...lines.map((cells) => cells[at]?.length ?? 0)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return lines
    .map((cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(' | ')} |`)
    .join('\n');
}

export function markdownOf({ host, settings, results }: Report): string {
  const rows = results.flatMap((result) => result.rows);
  const parts = results.map(({ name, seconds }) => `${name} ${seconds}`).join(', ');
  return [
    `${host}. Seed ${settings.seed}, pauses of ${settings.pauses.join('-')} s. ` +
      `It took ${sumBy(results, ({ seconds }) => seconds)} s: ${parts}.`,
    ...[rows.filter(({ target }) => target), rows.filter(({ target }) => !target)]
      .filter((some) => some.length > 0)
      .map(tableOf),
    ...results.flatMap(({ name, failure }) => (failure ? [`**${name} failed.** ${failure}`] : [])),
  ].join('\n\n');
}

export function exitStatusOf({ results }: Report): number {
  if (results.some(({ failure }) => failure)) return 2;
  return results.some(({ rows }) => rows.some(({ met }) => met === false)) ? 1 : 0;
}
