/** The first wanted language that is on offer. Failing `pt-BR` itself, any `pt` will do. */
export function chooseLanguage(offered: string[], wanted: string[]): string | undefined {
  const primary = (tag: string): string => tag.toLowerCase().replace(/-.*/, '');
  return wanted.flatMap((wish) => [
    ...offered.filter((tag) => tag.toLowerCase() === wish.toLowerCase()),
    ...offered.filter((tag) => primary(tag) === primary(wish)),
  ])[0];
}
