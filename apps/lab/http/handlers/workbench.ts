import type { workbenchRoutes } from '../../../core/api/learner-routes';
import { msg } from '../../../core/messages/message';
import { shownDiagnostics } from '../../../core/shown';
import { Problem } from '../../../core/problem';
import {
  absolutePath,
  type Edit,
  type FileRequest,
  MAX_FILE_BYTES,
  pictureType,
  Refused,
} from '../../../core/workbench/files';
import type { Attempt } from '../../attempts/attempt';
import { makeEdit } from '../../running/edits';
import { comparisonOf, diagnosticsOf, readGraph } from '../../workbench/views';
import { askFiles, type FileReply, formatHcl, writeProjectFile } from '../../workbench/files';
import { callsViewOf } from '../../workbench/calls';
import { PICTURE_POLICY } from '../pictures';
import type { Handlers } from '../routing';
import type { Site } from '../site';
import { acted } from './acting';

function bounded(text: string): string {
  if (Buffer.byteLength(text) > MAX_FILE_BYTES) throw new Refused('too-large');
  return text;
}

function change<Request extends FileRequest & Edit>(
  attempt: Attempt,
  request: Request,
): Promise<FileReply<Request>> {
  attempt.touch();
  const running = attempt.requireRunning();
  return makeEdit(running, request, () => askFiles(running.sandbox, request));
}

export function workbenchHandlers(site: Site): Handlers<typeof workbenchRoutes> {
  return {
    'POST /attempts/:id/file': (call) =>
      acted(site, call, writeProjectFile(call.attempt.requireRunning(), call.body)),
    'GET /attempts/:id/editor/tree': ({ attempt }) =>
      askFiles(attempt.requireRunning().sandbox, { job: 'tree' }),
    'GET /attempts/:id/editor/file': ({ attempt, params: { path = '' } }) =>
      askFiles(attempt.requireRunning().sandbox, { job: 'read', path: absolutePath(path) }),
    async 'GET /attempts/:id/editor/picture'({ attempt, params, context }) {
      const path = absolutePath(params.path ?? '');
      const type = pictureType(path);
      if (!type) throw new Problem(msg('file.notPicture'), 'bad-request');
      const { base64 } = await askFiles(attempt.requireRunning().sandbox, { job: 'picture', path });
      const headers = { 'content-type': type, 'content-security-policy': PICTURE_POLICY };
      return context.body(Buffer.from(base64, 'base64'), 200, headers);
    },
    'POST /attempts/:id/editor/save': ({ attempt, body: { path, text, base } }) =>
      change(attempt, { job: 'save', path: absolutePath(path), text: bounded(text), base }),
    'POST /attempts/:id/editor/rename': ({ attempt, body: { path, to } }) =>
      change(attempt, { job: 'rename', path: absolutePath(path), to: absolutePath(to) }),
    'POST /attempts/:id/editor/delete': ({ attempt, body }) =>
      change(attempt, { job: 'delete', path: absolutePath(body.path) }),
    'POST /attempts/:id/editor/format'({ attempt, body }) {
      attempt.touch();
      return formatHcl(
        attempt.requireRunning().sandbox,
        attempt.bundle.lesson.sandbox.engine,
        bounded(body.text),
      );
    },
    'POST /attempts/:id/graph': ({ attempt, body }) => readGraph(attempt, body),
    async 'GET /attempts/:id/comparison'({ attempt, params, languages }) {
      const view = await comparisonOf(attempt, params.root);
      return { ...view, diagnostics: shownDiagnostics(view.diagnostics, languages) };
    },
    'GET /attempts/:id/calls': ({ attempt }) => callsViewOf(attempt),
    async 'GET /attempts/:id/diagnostics'({ attempt, params, languages }) {
      const view = await diagnosticsOf(attempt.requireRunning().inspector, params.folder);
      return { ...view, diagnostics: shownDiagnostics(view.diagnostics, languages) };
    },
  };
}
