/** Downloads modules as Terraform does, by the module registry protocol and with git. */
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { attempt, memoize } from 'es-toolkit';
import semver from 'semver';
import { z } from 'zod';
import {
  type GitSource,
  partsOf,
  registryHost,
  type RegistrySource,
  remoteSource,
} from '../../core/modules/source';
import { messageOf, Problem } from '../../core/problem';
import { MB } from '../lessons/lesson-folder';
import { cloneRemote } from './git';
import type { Download, Supplier } from './supplier';
import { MAX_DOWNLOAD_BYTES, subtree, treeOfArchive } from './tree';

const TIMEOUT_MS = 120_000;

const discoverySchema = z.object({ 'modules.v1': z.string() });
const versionsSchema = z.object({
  modules: z.array(z.object({ versions: z.array(z.object({ version: z.string() })) })),
});
const locationSchema = z.object({
  location: z.string().optional(),
  use_registry_credentials: z.boolean().optional(),
});
const credentialsSchema = z.object({ credentials: z.record(z.string(), z.object({ token: z.string() })) });

interface Reply {
  url: URL;
  headers: Headers;
  body: Buffer;
}

class NotFound extends Problem {}

const shown = ({ origin, pathname }: URL): string => origin + pathname;
const tokenVariable = (host: string): string => `TF_TOKEN_${host.replaceAll('-', '__').replaceAll('.', '_')}`;

/** From where Terraform takes it: its variable, or what `terraform login` saved. */
function tokenFor(host: string): string | undefined {
  const file = join(homedir(), '.terraform.d', 'credentials.tfrc.json');
  const [, saved] = attempt(() => credentialsSchema.parse(JSON.parse(readFileSync(file, 'utf8'))));
  const given = process.env[tokenVariable(host)] ?? process.env[`TF_TOKEN_${host.replaceAll('.', '_')}`];
  return given ?? saved?.credentials[host]?.token;
}

/** `asHost` is the registry whose token goes with it. */
async function request(url: URL, asHost?: string): Promise<Reply> {
  const token = asHost && tokenFor(asHost);
  try {
    const response = await fetch(url, {
      headers: token ? { authorization: `Bearer ${token}` } : {},
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { ok, status, headers } = response;
    if (!ok) {
      const advice =
        asHost && [401, 403].includes(status)
          ? ` Run \`terraform login ${asHost}\`, or set ${tokenVariable(asHost)}.`
          : '';
      throw new (status === 404 ? NotFound : Problem)(
        `${shown(url)} answered with status ${status}.${advice}`,
      );
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (response.body ?? []) as unknown as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > MAX_DOWNLOAD_BYTES)
        throw new Problem(`${shown(url)} is over ${MAX_DOWNLOAD_BYTES / MB} MB.`);
      chunks.push(chunk);
    }
    return { url: new URL(response.url), headers, body: Buffer.concat(chunks) };
  } catch (error) {
    if (error instanceof Problem) throw error;
    // Without a cause it may be about the token, and quote it.
    const { cause, name } = error as Error;
    throw new Problem(
      `Cannot reach ${url.origin} (${cause ? messageOf(cause) : name}). With no route out, give a copy with --from FOLDER.`,
    );
  }
}

function jsonIn<T>(schema: z.ZodType<T>, { url, body }: Reply): T {
  const [, value] = attempt(() => schema.parse(JSON.parse(body.toString())));
  if (!value) throw new Problem(`${shown(url)} did not answer as a module registry does.`);
  return value;
}

async function clone({ url, address, ref }: GitSource): Promise<Download> {
  return { tree: await cloneRemote(url, ref), from: address };
}

/** `location` is a source of its own, or a path from the reply that gave it. */
async function download(location: string, base: URL, asHost?: string): Promise<Download> {
  const source = remoteSource(location);
  if (source?.kind === 'git') {
    const { tree, from } = await clone(source);
    return { tree: subtree(tree, source.subfolder), from };
  }
  const { location: path, subfolder, query } = partsOf(location.replace(/^https?::/, ''));
  // These are for Terraform. The rest may be signed, and so stays as it is written.
  const kept = query.split('&').filter((pair) => pair && !/^(archive|checksum)=/.test(pair));
  const written = kept.length ? `${path}?${kept.join('&')}` : path;
  if (!/^(https?:\/\/|\.{0,2}\/)/.test(path) || !URL.canParse(written, base.href))
    throw new Problem(
      `The registry keeps it at ${JSON.stringify(path)}, which is neither git nor HTTP. Run \`terraform init\` on a project that calls it, and give that with --from FOLDER.`,
    );
  const url = new URL(written, base);
  const { body } = await request(url, asHost);
  return { tree: subtree(await treeOfArchive(body), subfolder), from: url.host };
}

/** `publicRegistry` is asked for the addresses that name no host, or a public one. */
export function onlineSupplier(publicRegistry: URL): Supplier {
  const discover = memoize(async (origin: string): Promise<URL> => {
    const url = new URL('/.well-known/terraform.json', origin);
    const reply = await request(url, url.host).catch((error: unknown) => {
      throw error instanceof NotFound ? new Problem(`${url.host} is not a module registry.`) : error;
    });
    return new URL(jsonIn(discoverySchema, reply)['modules.v1'].replace(/\/?$/, '/'), reply.url);
  });
  const ask = async ({ address, path }: RegistrySource, what: string): Promise<Reply & { host: string }> => {
    const own = registryHost(address);
    const { origin, host } = own ? new URL(`https://${own}`) : publicRegistry;
    return { ...(await request(new URL(`${path}/${what}`, await discover(origin)), host)), host };
  };
  return {
    async versions(source) {
      const reply = await ask(source, 'versions').catch((error: unknown) => {
        throw error instanceof NotFound ? new Problem('The registry has no such module.') : error;
      });
      const listed = jsonIn(versionsSchema, reply).modules[0]?.versions ?? [];
      const versions = listed.flatMap(({ version }) => semver.valid(version) ?? []);
      if (versions.length === 0) throw new Problem('The registry has no version of it.');
      return versions;
    },

    async get(source, version) {
      if (source.kind === 'git') return clone({ ...source, ref: version });
      const reply = await ask(source, `${version}/download`);
      const { data } = locationSchema.safeParse(attempt(() => JSON.parse(reply.body.toString()))[1]);
      const location = data?.location || reply.headers.get('x-terraform-get');
      if (!location) throw new Problem(`${shown(reply.url)} did not say where the module is.`);
      return download(location, reply.url, data?.use_registry_credentials ? reply.host : undefined);
    },
  };
}
