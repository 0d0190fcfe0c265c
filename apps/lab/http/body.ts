import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';

export const MAX_BODY_KIB = 16;

export const tooLarge = (kibibytes: number): Problem =>
  new Problem(msg('request.tooLarge', { count: kibibytes }), 'too-large');

export function limitBody(kibibytes: number): MiddlewareHandler {
  const limit = bodyLimit({
    maxSize: kibibytes * 1024,
    onError() {
      throw tooLarge(kibibytes);
    },
  });
  return (context, next) => {
    // With no length, the limit copies the request, and Node's Request cannot copy the adapter's own.
    const { url, method, headers, body } = context.req.raw;
    if (body && !headers.has('content-length'))
      context.req.raw = new Request(url, { method, headers, body, duplex: 'half' } as RequestInit);
    return limit(context, next);
  };
}

export async function bodyOf<Shape extends z.ZodRawShape>(
  context: Context,
  shape: Shape,
): Promise<z.infer<z.ZodObject<Shape>>> {
  const json: unknown = await context.req.json().catch(() => {
    throw new Problem(msg('request.notJson'), 'bad-request');
  });
  const parsed = z.object(shape).safeParse(json);
  if (!parsed.success) throw new Problem(z.prettifyError(parsed.error), 'bad-request');
  return parsed.data;
}
