/** A repository's versions as the input of `git fast-import`: a commit for each, the same every time. */
import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import tar from 'tar-stream';
import { DEFAULT_REF, isCommit } from '../../core/modules/source';
import type { Stored } from './store';

const FIRST_COMMIT_AT = Date.UTC(2025, 0, 1) / 1000;
const DAY = 86_400;
const USUAL_BRANCHES = ['main', 'master'];

/** Only the ref's name is kept with a lesson. Terraform treats tags and branches alike. */
function refOf(version: string): string {
  // No commit made here can have the real one's id, but git lets one stand in for it.
  if (isCommit(version) && version.length === 40) return `refs/replace/${version}`;
  return isCommit(version) || /\d\.\d|^v\d/.test(version) ? `refs/tags/${version}` : `refs/heads/${version}`;
}

const data = (bytes: Buffer): Buffer => Buffer.concat([Buffer.from(`data ${bytes.length}\n`), bytes]);
const quoted = (path: string): string => `"${path.replaceAll(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

async function filesOf({ archive }: Stored): Promise<Buffer[]> {
  const entries = tar.extract();
  entries.end(gunzipSync(readFileSync(archive)));
  const commands: Buffer[] = [];
  for await (const entry of entries) {
    const { name, type, mode = 0 } = entry.header;
    const content = await buffer(entry);
    if (type === 'file')
      commands.push(Buffer.from(`M ${mode & 0o100 ? 755 : 644} inline ${quoted(name)}\n`), data(content));
  }
  return commands;
}

/** `branch` is the default one. Unless the lesson has that, it is at the highest tag. */
export async function historyOf(versions: Stored[]): Promise<{ commands: Buffer; branch: string }> {
  const rank = ({ version }: Stored): number =>
    isCommit(version) ? 0 : version === DEFAULT_REF ? 3 : refOf(version).startsWith('refs/tags/') ? 2 : 1;
  const ordered = versions.toSorted(
    (a, b) => rank(a) - rank(b) || a.version.localeCompare(b.version, 'en', { numeric: true }),
  );
  const has = (name: string): boolean => versions.some(({ version }) => version === name);
  const held = has(DEFAULT_REF) ? undefined : USUAL_BRANCHES.find(has);
  const branch = held ?? [...USUAL_BRANCHES, 'trunk'].find((name) => !has(name)) ?? 'default';
  const commands: (string | Buffer)[] = [];
  for (const [at, stored] of ordered.entries()) {
    const { version } = stored;
    commands.push(
      `commit ${version === DEFAULT_REF ? `refs/heads/${branch}` : refOf(version)}\nmark :${at + 1}\n`,
      `committer Garden <modules@garden.invalid> ${FIRST_COMMIT_AT + at * DAY} +0000\n`,
      data(Buffer.from(`${version}\n`)),
      at ? `from :${at}\ndeleteall\n` : '',
      ...(await filesOf(stored)),
    );
  }
  if (!held) commands.push(`\nreset refs/heads/${branch}\nfrom :${ordered.length}\n`);
  return { commands: Buffer.concat(commands.map((part) => Buffer.from(part))), branch };
}
