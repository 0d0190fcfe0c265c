/** A message in a column of text: its key alone if it has no arguments, and otherwise JSON. */
import { attempt } from 'es-toolkit';
import { isMessage, type Text } from './message';
import { textSchema } from './schema';

const schema = textSchema(100_000);

export function toStored(text: Text): string {
  return isMessage(text) && !text.args ? text.key : JSON.stringify(text);
}

/** Anything else, such as a sentence that an earlier release stored, is shown as it is. */
export function fromStored(stored: string): Text {
  const [, parsed = { key: stored }] = attempt((): unknown =>
    /^[[{"]/.test(stored) ? JSON.parse(stored) : undefined,
  );
  return schema.safeParse(parsed).data ?? stored;
}
