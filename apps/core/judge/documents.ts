/** Readings of the cloud and of files: a document, and perhaps a query into it. */
import { search } from '@jmespath-community/jmespath';
import { isAzureCall } from '../lesson/azure-calls';
import type { FactSource, Leaves } from '../lesson/conditions';
import type { Json } from '../lesson/fields';
import { messageOf } from '../problem';
import type { Outcome } from '../verdict';
import { compare, type Reading } from './compare';
import { outcome } from './outcome';

export type CloudReply = { output: Json } | { error: { code: string; message: string } };
export type CloudCall = Omit<NonNullable<FactSource['cloud']>, 'query'>;
export type FileContent = { text: string } | { missing: string };

export function cloudCallKey({ call, input, region }: CloudCall): string {
  return JSON.stringify([call, input, region]);
}

function asCommand(call: string): string {
  return isAzureCall(call) ? call : `aws ${call}`;
}

function queried(subject: string, document: () => Json, query: string | undefined): Reading {
  try {
    return { subject, value: query ? (search(document(), query) as Json) : document() };
  } catch (error) {
    // The query is known to be valid, so the document is not of the shape that it expects.
    return { subject, missing: `it cannot be read that way: ${messageOf(error)}` };
  }
}

export function readCloud({ call, query }: NonNullable<FactSource['cloud']>, reply: CloudReply): Reading {
  const subject = `the answer to ${asCommand(call)}`;
  if ('error' in reply) return { subject, missing: `${reply.error.code}: ${reply.error.message}` };
  return queried(subject, () => reply.output, query);
}

export function judgeCloud(check: Leaves['cloud'], reply: CloudReply): Outcome {
  if (check.error === undefined) return compare(readCloud(check, reply), check);
  const code = 'error' in reply ? reply.error.code : undefined;
  return outcome(
    code === check.error,
    `${asCommand(check.call)} fails with ${check.error}`,
    code ?? 'it succeeds',
  );
}

export function readFile({ path, query }: NonNullable<FactSource['file']>, content: FileContent): Reading {
  if ('missing' in content) return { subject: path, ...content };
  if (!query) return { subject: path, value: content.text };
  return queried(`the value in ${path}`, () => JSON.parse(content.text) as Json, query);
}
