/** The server's image, and one with what an operator brings: PostgreSQL and an ingress controller. */
import { readFile } from 'node:fs/promises';
import { packageRoot } from '../../../apps/lab/host/installation';
import { findLessons } from '../../../apps/lab/lessons/load';
import { connectEngine } from '../../../apps/lab/sandboxes/docker/engine';
import { build } from '../../../apps/lab/sandboxes/docker/image-build';
import { buildServerImage } from '../../../apps/lab/sandboxes/docker/image-server';
import { BASE_VERSION, referenceOf, tagOf } from '../../../apps/lab/sandboxes/docker/image-tags';
import { loadImage } from './images';
import { ensureTraefik } from './programs';

const INSTALLATION = 'tests';
const AROUND = `ARG BASE
FROM $BASE
RUN apt-get update \\
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends postgresql-15 \\
 && apt-get clean && useradd --uid 2000 around
COPY traefik /usr/bin/
RUN chmod +x /usr/bin/traefik
ENV PATH=/usr/lib/postgresql/15/bin:/usr/bin:/bin
USER 2000
`;

export async function loadSiteImages(): Promise<{ server: string; around: string }> {
  const onProgress = (message: string): void => console.error(message);
  const { docker, release } = await connectEngine({ onProgress });
  try {
    const job = { docker, onProgress, signal: new AbortController().signal };
    const lessons = findLessons([]);
    const server = await buildServerImage(job, { installation: INSTALLATION, packageRoot, lessons });
    const around = 'tfgarden-tests/around';
    const files = new Map([
      ['Dockerfile', Buffer.from(AROUND)],
      ['traefik', await readFile(await ensureTraefik())],
    ]);
    const from = referenceOf(tagOf(INSTALLATION, 'base', BASE_VERSION));
    await build(job, { title: 'image of PostgreSQL and Traefik', files, from, as: around, labels: {} });
    return { server: await loadImage(server, 'server'), around: await loadImage(around, 'around') };
  } finally {
    await release();
  }
}
