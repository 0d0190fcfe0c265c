/** A module registry and a git host, both over HTTPS on one port of the loopback. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';

export type Files = Record<string, string>;
export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** Without it, the answer is 401. */
  token?: string;
}

export function writeFiles(folder: string, files: Files): string {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export async function openModuleHosts() {
  const home = mkdtempSync(join(tmpdir(), 'module-hosts-'));
  const [key, certificate] = [join(home, 'key.pem'), join(home, 'certificate.pem')];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=modules';
  const rest = ['-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', key, '-out', certificate];
  execFileSync('openssl', [...request.split(' '), ...rest], { stdio: 'pipe' });
  /** With a home of its own, a command finds nobody's tokens or settings. */
  const env = {
    HOME: home,
    XDG_CONFIG_HOME: home,
    NODE_EXTRA_CA_CERTS: certificate,
    GIT_SSL_CAINFO: certificate,
    no_proxy: '127.0.0.1',
  };
  const git = (cwd: string, ...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@garden.invalid', ...args], {
      cwd,
      env: { PATH: process.env.PATH, ...env },
      encoding: 'utf8',
    }).trim();

  async function serveGit(incoming: IncomingMessage, response: ServerResponse) {
    const { pathname, search } = new URL(incoming.url ?? '', 'https://127.0.0.1');
    const backend = spawn('git', ['http-backend'], {
      env: {
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: home,
        GIT_HTTP_EXPORT_ALL: '1',
        PATH_INFO: pathname,
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: incoming.method,
        CONTENT_TYPE: incoming.headers['content-type'],
      },
    });
    incoming.pipe(backend.stdin);
    const output = await buffer(backend.stdout);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.toString('latin1', 0, end).split('\r\n');
    const headers = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(parseInt(headers.Status ?? '200'), headers).end(output.subarray(end + 4));
  }

  const answers = new Map<string, Answer>([
    ['/.well-known/terraform.json', { body: '{"modules.v1":"/api/modules"}' }],
  ]);
  const asked: string[] = [];
  const server = createServer(
    { key: readFileSync(key), cert: readFileSync(certificate) },
    (incoming, response) => {
      const { url = '', headers: sent } = incoming;
      asked.push(sent.authorization ? `${url} ${sent.authorization}` : url);
      if (url.startsWith('/git/')) return void serveGit(incoming, response);
      const { status = 200, headers, body, token } = answers.get(url) ?? { status: 404 };
      if (token && sent.authorization !== `Bearer ${token}`) response.writeHead(401).end();
      else response.writeHead(status, headers).end(body);
    },
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    host,
    env,
    answers,
    asked,
    /** A commit and an annotated tag for each version. */
    repository(name: string, versions: Record<string, Files>) {
      const folder = join(home, 'git', `${name}.git`);
      mkdirSync(folder, { recursive: true });
      git(folder, 'init', '--quiet', '--initial-branch=main');
      for (const [tag, files] of Object.entries(versions)) {
        git(writeFiles(folder, files), 'add', '--all');
        git(folder, 'commit', '--quiet', '--allow-empty', '--message', tag);
        git(folder, 'tag', '--message', tag, tag);
      }
      return { folder, url: `https://${host}/git/${name}.git`, head: git(folder, 'rev-parse', 'HEAD') };
    },
    /** With the answer to each version's download. */
    publish(address: string, downloads: Record<string, Answer>, token?: string) {
      const versions = Object.keys(downloads).map((version) => ({ version }));
      answers.set(`/api/modules/${address}/versions`, {
        body: JSON.stringify({ modules: [{ versions }] }),
        token,
      });
      for (const [version, answer] of Object.entries(downloads))
        answers.set(`/api/modules/${address}/${version}/download`, { ...answer, token });
    },
    close() {
      server.close().closeAllConnections();
      rmSync(home, { recursive: true });
    },
  };
}
