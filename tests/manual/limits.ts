/** The limits: the sentences of limits.md, then the table of rates. */
import { RATES } from '../../apps/core/api/route';
import { template } from './template';

export function limits(): string {
  const rates = Object.entries(RATES).map(
    ([name, rate]) =>
      `- _${name}_: ${rate.perMinute.toLocaleString('en')} per ${rate.by}${'atOnce' in rate ? `, ${rate.atOnce} at once` : ''}.\n`,
  );
  return `${template('limits.md')}\n### Rates\n\nRequests past these numbers a minute get 429. Past a number at once, they wait.\n\n${rates.join('')}`;
}
