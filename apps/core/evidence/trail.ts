/** What the cloud's gateway records. docs/architecture.md has its limits. */
import type { CloudReply } from './documents';

/** A write to one object, done or refused. A batch call gives one for each item, under the singular call's name. */
export interface Write {
  /** From 1. It goes on across save and load, and in a fork. */
  seq: number;
  /** In milliseconds since the epoch. */
  time: number;
  /** By User-Agent. OpenTofu, providers and the s3 backend are `terraform`. */
  caller: 'terraform' | 'aws' | 'az' | 'other';
  /** Such as `s3`, `ec2` or `azure`. */
  service: string;
  /** Such as `DeleteLogGroup`. For Azure, `Create`, `Update` or `Delete`. */
  call: string;
  region?: string;
  /** The parameters that name the object, never its settings or content. For Azure, `id`. */
  object: Record<string, string>;
  /** The ids, ARNs and URLs that a creating call's reply gives to the new object. */
  made?: string[];
  /** Whether it was there before: for a bucket, an S3 object, a table's item, a DNS record or a parameter, whose calls succeed either way. */
  existed?: boolean;
  /** What it chose from the fixed lists of its API, such as `Suspended`. No secret can be among these. */
  options?: string[];
  /** The error code. */
  refused?: string;
}

export interface Note {
  seq: number;
  write: Write;
  /** By `cloudCallKey`: the watched calls whose answer after that write differs from the last one noted. */
  answers: Record<string, CloudReply>;
}

export interface Trail {
  writes: Write[];
  notes: Note[];
  /** The latest write after which an answer was not noted, or is no longer. */
  unnoted?: number;
}

/** As in the gateway. */
export const MAX_WRITES = 5000;

/** Whether some that came after the write numbered `since` have been dropped. */
export function lacksWrites([oldest]: Write[], since: number): boolean {
  return oldest !== undefined && oldest.seq > since + 1;
}
