import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { Problem } from '../../core/problem';

export function limitBody(kibibytes: number): MiddlewareHandler {
  return bodyLimit({
    maxSize: kibibytes * 1024,
    onError() {
      throw new Problem(`The body is over the limit of ${kibibytes} KiB.`, 'too-large');
    },
  });
}

export async function bodyOf<Shape extends z.ZodRawShape>(
  context: Context,
  shape: Shape,
): Promise<z.infer<z.ZodObject<Shape>>> {
  const json: unknown = await context.req.json().catch(() => {
    throw new Problem('The body is not JSON.', 'bad-request');
  });
  const parsed = z.object(shape).safeParse(json);
  if (!parsed.success) throw new Problem(z.prettifyError(parsed.error), 'bad-request');
  return parsed.data;
}
