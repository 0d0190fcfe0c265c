/** Terraform wraps its messages to the terminal's width, inside a frame. */
export function mentions(output: string, phrase: string): boolean {
  const flat = (text: string): string => text.replaceAll(/[\s│]+/g, ' ').trim();
  return flat(output).includes(flat(phrase));
}
