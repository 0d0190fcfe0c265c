import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';
import { translate } from '../../../core/messages/catalogs';
import { msg } from '../../../core/messages/message';
import { Problem } from '../../../core/problem';
import type { ApiError } from '../../../core/views';
import {
  absolutePath,
  type FileRequest,
  MAX_FILE_BYTES,
  pictureType,
  type Refusal,
  Refused,
} from '../../../core/workbench/files';
import type { Live } from '../../attempts/attempts';
import { makeEdit } from '../../running/edits';
import type { Sandbox } from '../../sandboxes/driver';
import type { Edit } from '../../store/edit-store';
import { askFiles, formatHcl, hashSchema, MAX_MESSAGE_BYTES } from '../../workbench/files';
import { bodyOf, limitBody } from '../body';
import { PICTURE_POLICY } from '../pictures';
import { type Api, type Env, languages, owned } from '../routing';
import type { Site } from '../site';

const STATUS: Record<Refusal, ContentfulStatusCode> = {
  outside: 400,
  'bad-name': 400,
  missing: 404,
  'not-a-file': 409,
  denied: 403,
  exists: 409,
  changed: 409,
  protected: 409,
  'too-large': 413,
  full: 507,
};

const textSchema = z.string().regex(/^\P{Cs}*$/u, 'Give text that UTF-8 can hold');

function bounded(text: string): string {
  if (Buffer.byteLength(text) > MAX_FILE_BYTES) throw new Refused('too-large');
  return text;
}

const sandboxOf = ({ attempt }: Live): Sandbox => attempt.runningSite.sandbox;
export const queriedPath = (context: Context): string => absolutePath(context.req.query('path') ?? '');

async function change(live: Live, request: FileRequest & Edit): Promise<object> {
  live.attempt.touch();
  const reply = await makeEdit(live.attempt, request, (sandbox) => askFiles(sandbox, request));
  void live.rounds.trigger();
  return reply;
}

/** Answers with what `work` gives, or with why the sandbox refused it. */
export async function fileReply(context: Context, work: () => Promise<object>): Promise<Response> {
  try {
    const reply = await work();
    return reply instanceof Response ? reply : context.json(reply);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    // For callers of the API. The page words each code itself.
    const message = translate(msg(`file.${error.code}`), languages(context));
    return context.json({ error: { code: error.code, message } } satisfies ApiError, STATUS[error.code]);
  }
}

export function fileRoutes(api: Api, site: Site): void {
  function route(
    method: 'GET' | 'POST',
    name: string,
    handle: (live: Live, context: Context<Env>) => Promise<object>,
  ): void {
    api.on(method, `/attempts/:id/editor/${name}`, limitBody(MAX_MESSAGE_BYTES / 1024), (context) =>
      fileReply(context, async () => handle(await owned(site, context), context)),
    );
  }

  route('GET', 'tree', (live) => askFiles(sandboxOf(live), { job: 'tree' }));
  route('GET', 'file', (live, context) =>
    askFiles(sandboxOf(live), { job: 'read', path: queriedPath(context) }),
  );
  route('GET', 'picture', async (live, context) => {
    const path = queriedPath(context);
    const type = pictureType(path);
    if (!type) throw new Problem(msg('file.notPicture'), 'bad-request');
    const { base64 } = await askFiles(sandboxOf(live), { job: 'picture', path });
    return context.body(Buffer.from(base64, 'base64'), 200, {
      'content-type': type,
      'content-security-policy': PICTURE_POLICY,
    });
  });
  route('POST', 'save', async (live, context) => {
    const { path, text, base } = await bodyOf(context, {
      path: z.string(),
      text: textSchema,
      base: hashSchema.nullable(),
    });
    return change(live, { job: 'save', path: absolutePath(path), text: bounded(text), base });
  });
  route('POST', 'rename', async (live, context) => {
    const { path, to } = await bodyOf(context, { path: z.string(), to: z.string() });
    return change(live, { job: 'rename', path: absolutePath(path), to: absolutePath(to) });
  });
  route('POST', 'delete', async (live, context) => {
    const { path } = await bodyOf(context, { path: z.string() });
    return change(live, { job: 'delete', path: absolutePath(path) });
  });
  route('POST', 'format', async (live, context) => {
    const { text } = await bodyOf(context, { text: textSchema });
    live.attempt.touch();
    return formatHcl(sandboxOf(live), live.attempt.bundle.lesson.sandbox.engine, bounded(text));
  });
}
