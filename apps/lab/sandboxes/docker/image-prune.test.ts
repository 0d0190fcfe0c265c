import type Dockerode from 'dockerode';
import { expect, test, vi } from 'vitest';
import { pruneImages } from './image-prune';

vi.mock('./image-context', () => ({
  readContexts: async () => ({
    stack: { workspace: { name: 'workspace', hash: 'new', parent: { name: 'tools', hash: 'new' } } },
  }),
}));

const current = { workspace: 'tfgarden-us/workspace:new', cloud: 'tfgarden-us/cloud:new' };
const NEEDED = [...Object.values(current), 'tfgarden-us/tools:new', 'tfgarden-us/base:bookworm'];

async function prune(tags: string[], { running = [] as string[], held = false, refusal = 0 } = {}) {
  const removed: string[] = [];
  const leftovers = vi.fn();
  const docker = {
    listContainers: async () => running.map((ImageID) => ({ ImageID })),
    listImages: async () => [...NEEDED, ...tags].map((tag) => ({ Id: tag, RepoTags: [tag] })),
    getImage: (tag: string) => ({
      remove: async () => (refusal ? Promise.reject({ statusCode: refusal }) : removed.push(tag)),
    }),
    pruneImages: leftovers,
  } as unknown as Dockerode;
  await pruneImages({
    docker,
    installation: 'us',
    packageRoot: '',
    current: { 'terraform-1.9': current },
    isHeld: () => held,
  });
  return { removed, leftovers: leftovers.mock.calls.length > 0 };
}

test('only our own tags of other versions go, and not those that a sandbox runs on', async () => {
  const old = ['tfgarden-us/tools:old', 'tfgarden-us/workspace:old'];
  const running = ['tfgarden-us/cloud:old'];
  const others = ['tfgarden-them/workspace:old', 'tfgarden-usb/cloud:old', 'tfgarden-us/own:1', 'debian:12'];
  expect(await prune([...old, ...running, ...others], { running })).toEqual({
    removed: old,
    leftovers: false,
  });
});

test('the leftovers of builds go only on an engine that no other installation uses', async () => {
  expect(await prune(['debian:12'])).toEqual({ removed: [], leftovers: true });
});

test('nothing goes while a command of this installation runs', async () => {
  expect(await prune(['tfgarden-us/cloud:old'], { held: true })).toEqual({ removed: [], leftovers: false });
});

test('an image that the engine still needs is left, and any other failure is told', async () => {
  expect((await prune(['tfgarden-us/cloud:old'], { refusal: 409 })).removed).toEqual([]);
  await expect(prune(['tfgarden-us/cloud:old'], { refusal: 500 })).rejects.toEqual({ statusCode: 500 });
});
