/** JSON from a sandbox, where a learner may have put anything in place of our programs' answers. */
import { attempt } from 'es-toolkit';
import type { z } from 'zod';
import { msg } from '../../core/messages/message';
import { Failure } from '../../core/problem';

const MAX_DEPTH = 100;
/** Parsing and validating cost by the value, not by the byte, and a wrong value costs the most. */
const MAX_WEIGHT = 300_000;
const CONTAINER_WEIGHT = 5;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = Buffer.from('"\\,[]{}');

function isModest(json: Uint8Array): boolean {
  let [depth, weight, quoted] = [0, 0, false];
  for (let at = 0; at < json.length && depth <= MAX_DEPTH && weight <= MAX_WEIGHT; at += 1) {
    const byte = json[at];
    if (byte === QUOTE) quoted = !quoted;
    else if (quoted) at += Number(byte === BACKSLASH);
    else if (byte === COMMA) weight += 1;
    else if (byte === CLOSE_LIST || byte === CLOSE_MAP) depth -= 1;
    else if (byte === OPEN_LIST || byte === OPEN_MAP) {
      depth += 1;
      weight += CONTAINER_WEIGHT;
    }
  }
  return depth <= MAX_DEPTH && weight <= MAX_WEIGHT;
}

/** Its errors are short and quote nothing, unlike those of `JSON.parse` and of the schema. */
export function replyIn<Reply>(schema: z.ZodType<Reply>, json: Uint8Array): Reply {
  if (!isModest(json)) throw new Failure(msg('failure.replyTooLarge'));
  const [, reply] = attempt(() =>
    schema.safeParse(JSON.parse(new TextDecoder().decode(json)), { error: () => 'invalid' }),
  );
  if (!reply?.success) throw new Failure(msg('failure.replyUnreadable'));
  return reply.data;
}
