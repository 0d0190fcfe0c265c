import type { IncomingMessage } from 'node:http';
import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { DEFAULT_BODY_KIB, type Route } from '../../core/api/route';
import { msg, type Text } from '../../core/messages/message';
import { Problem } from '../../core/problem';

export const tooLarge = (kibibytes: number): Problem =>
  new Problem(msg('request.tooLarge', { count: kibibytes }), 'too-large');

function notJson(): never {
  throw new Problem(msg('request.notJson'), 'bad-request');
}

export function assertDeclaredSize({ headers }: IncomingMessage, { maxKib = DEFAULT_BODY_KIB }: Route): void {
  if (Number(headers['content-length']) > maxKib * 1024) throw tooLarge(maxKib);
}

/** No body counts as an empty object. Throws a refusal. */
export async function bodyOf(
  context: Context,
  { body: shape, maxKib = DEFAULT_BODY_KIB }: Route,
): Promise<object> {
  const onError = (): never => {
    throw tooLarge(maxKib);
  };
  // With no length, the limit copies the request, and Node's Request cannot copy the adapter's own.
  const { url, method, headers, body } = context.req.raw;
  if (body && !headers.has('content-length'))
    context.req.raw = new Request(url, { method, headers, body, duplex: 'half' } as RequestInit);
  await bodyLimit({ maxSize: maxKib * 1024, onError })(context, () => Promise.resolve());
  if (!shape) return {};
  const json = await context.req
    .text()
    .then((text): unknown => JSON.parse(text || '{}'))
    .catch(notJson);
  const parsed = z.object(shape).safeParse(json);
  if (parsed.success) return parsed.data;
  // A field that people type has a message. The rest is the mistake of a program.
  const typed = parsed.error.issues.find((issue) => issue.code === 'custom');
  throw new Problem(
    (typed?.params?.text as Text | undefined) ?? z.prettifyError(parsed.error),
    'bad-request',
  );
}
