/** Readings of the cloud and of files: a document, and perhaps a query into it. */
import { search } from '@jmespath-community/jmespath';
import type { Json } from '../json';
import { messageOf } from '../errors';
import { msg, type Text } from '../messages/message';
import type { Reading } from './compare';

export type CloudReply = { output: Json } | { error: { code: string; message: string } };
export type CloudCall = { call: string; input?: Record<string, Json>; region?: string };
export type FileContent = { text: string } | { missing: Text };

export function cloudCallKey({ call, input, region }: CloudCall): string {
  return JSON.stringify([call, input, region]);
}

export function queried(subject: Text, document: () => Json, query: string | undefined): Reading {
  try {
    return { subject, value: query ? (search(document(), query) as Json) : document() };
  } catch (error) {
    // The query is known to be valid, so the document is not of the shape that it expects.
    return { subject, missing: msg('actual.unreadable', { error: messageOf(error) }) };
  }
}
