import { buffer } from 'node:stream/consumers';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import tar from 'tar-stream';
import { expect, test } from 'vitest';
import { PROJECT } from '../../core/sandbox-paths';
import { changesSchema } from '../../core/workbench/solution';
import { changesBetween, readTree } from './changes';

type Files = Record<string, string | Buffer | { mode: number } | { link: string }>;

async function treeOf(files: Files) {
  const archive = tar.pack();
  for (const [path, file] of Object.entries(files)) {
    const name = (path.startsWith('/') ? path : `${PROJECT}/${path}`).slice(1);
    if (typeof file === 'string' || Buffer.isBuffer(file)) archive.entry({ name }, file);
    else if ('link' in file) archive.entry({ name, type: 'symlink', linkname: file.link });
    else archive.entry({ name, type: 'directory', mode: file.mode });
  }
  archive.finalize();
  return readTree(await buffer(archive));
}

const compare = async (before: Files, after: Files) =>
  changesSchema.parse(changesBetween(await treeOf(before), await treeOf(after)));

test('lists what was added, changed and removed, the project first', async () => {
  const { files, state } = await compare(
    { 'main.tf': 'a\nb\n', 'old.tf': 'x', 'same.tf': 's', site: { mode: 0o555 } },
    {
      '/home/student/note': { link: '/tmp' },
      'main.tf': 'a\nc\n',
      'same.tf': 's',
      site: { mode: 0o755 },
      new: { mode: 0o755 },
    },
  );
  expect(files.map(({ path, kind, hunks, mode }) => [path, kind, hunks[0]?.lines, mode])).toEqual([
    [`${PROJECT}/main.tf`, 'changed', [' a', '-b', '+c'], undefined],
    [`${PROJECT}/old.tf`, 'removed', ['-x'], undefined],
    [`${PROJECT}/site/`, 'changed', undefined, { before: '555', after: '755' }],
    ['/home/student/note', 'added', ['+→ /tmp'], undefined],
  ]);
  expect(state).toBe(false);
});

test('leaves out what Terraform and the shell keep, and says when the state changed', async () => {
  const noise = {
    '.terraform/terraform.tfstate': '{}',
    '.terraform.lock.hcl': 'x',
    'terraform.tfstate.backup': '{}',
    '/home/student/.bash_history': 'ls',
  };
  expect(await compare({}, noise)).toEqual({ files: [], more: 0, state: false });
  expect(await compare({}, { 'terraform.tfstate': '{}' })).toEqual({ files: [], more: 0, state: true });
});

test('names, without its text, what is binary, large or a copy of a state', async () => {
  const { files } = await compare(
    {},
    { a: Buffer.from([80, 75, 0]), b: 'line\n'.repeat(700), c: '{ "version": 4, "terraform_version": "1" }' },
  );
  expect(files.map(({ unshown }) => unshown)).toEqual(['binary', 'large', 'state']);
  expect(files.flatMap(({ hunks }) => hunks)).toEqual([]);
});

test('stays within what the server accepts', async () => {
  const many = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`f${n}`, 'x'.repeat(900)]));
  expect((await compare({}, many)).more).toBe(10);
});

test('the hunks turn the one text into the other', async () => {
  const text = fc
    .array(fc.constantFrom('a\n', 'b\n', '\n', '+x\n', '\\ y\n', 'ж\n'), { minLength: 1, maxLength: 30 })
    .map((lines) => lines.join(''));
  await fc.assert(
    fc.asyncProperty(text, text, async (before, after) => {
      const hunks = ((await compare({ f: before }, { f: after })).files[0]?.hunks ?? []).map((hunk) => ({
        ...hunk,
        oldLines: hunk.lines.filter((line) => line[0] !== '+').length,
        newLines: hunk.lines.filter((line) => line[0] !== '-').length,
      }));
      const patch = { oldFileName: 'f', newFileName: 'f', oldHeader: '', newHeader: '', hunks };
      expect(applyPatch(before, patch)).toBe(after);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test('many long changes fit in one reply, the later ones only by name', async () => {
  const text = `${'x'.repeat(450)}\n`.repeat(500);
  const changes = await compare(
    {},
    Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`${at}.tf`, text])),
  );
  expect(JSON.stringify(changes).length).toBeLessThan(5 * 2 ** 20);
  expect(changes.files).toHaveLength(50);
  expect([changes.files[0]?.unshown, changes.files[49]?.unshown]).toEqual([undefined, 'large']);
});
