import type { Context } from 'hono';
import type { Bundle } from '../../core/lesson/bundle';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { pictureIn } from '../lessons/catalog-pictures';

/** An SVG opened in a tab of its own is a page of this site: it must run nothing and fetch nothing. */
export const PICTURE_POLICY =
  "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

export function pictureReply(context: Context, bundle: Bundle, id: string): Response {
  const picture = pictureIn(bundle, id);
  if (!picture) throw new Problem(msg('request.noPicture'), 'not-found');
  return context.body(Buffer.from(picture.base64, 'base64'), 200, {
    'content-type': picture.type,
    'content-security-policy': PICTURE_POLICY,
    'cache-control': 'private, max-age=31536000, immutable',
  });
}
