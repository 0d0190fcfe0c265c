export function duration(ms: number, locale: string): string {
  const amount = (value: number, unit: string): string =>
    new Intl.NumberFormat(locale, { style: 'unit', unit, maximumFractionDigits: 1 }).format(value);
  if (ms < 10_000) return amount(ms && Math.max(0.1, ms / 1000), 'second');
  const seconds = Math.round(ms / 1000);
  const parts = [
    [Math.floor(seconds / 3600), 'hour'],
    [Math.floor(seconds / 60) % 60, 'minute'],
    [seconds < 3600 ? seconds % 60 : 0, 'second'],
  ] as const;
  return parts.flatMap(([value, unit]) => (value ? amount(value, unit) : [])).join(' ');
}

export function timeOfDay(at: string, locale: string): string {
  return new Date(at).toLocaleTimeString(locale, { timeStyle: 'medium' });
}

export function dateAndTime(at: string, locale: string): string {
  return new Date(at).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
}
