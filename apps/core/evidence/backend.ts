import { asText } from '../fields/facts';
import type { Json } from '../json';
import { msg } from '../messages/message';
import type { Outcome } from '../verdict';
import { attributeOf, compare, type Reading } from './compare';
import { allOf } from './outcome';

/** The settings that `init` recorded, from the code and from `-backend-config` alike. */
export type BackendSettings = Record<string, Json>;

/** As text, which is all that the code's literals can be compared as. */
export function recordedSetting(recorded: BackendSettings | undefined, name: string): Reading {
  const subject = msg('subject.backend', { name });
  if (!recorded) return { subject, missing: msg('actual.noBackend') };
  const reading = attributeOf(recorded, name, subject);
  // The record has every setting of the backend, with null for those that were not given.
  if (!('value' in reading) || reading.value === null) return { subject, missing: msg('actual.noValue') };
  return { subject, value: asText(reading.value) };
}

export function judgeRecordedBackend(
  wanted: BackendSettings,
  recorded: BackendSettings | undefined,
): Outcome {
  return allOf(
    Object.entries(wanted).map(([name, value]) =>
      compare(recordedSetting(recorded, name), { equals: asText(value) }),
    ),
  );
}
