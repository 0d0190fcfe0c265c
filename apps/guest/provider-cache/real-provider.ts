import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { type ClientHttp2Session, connect } from 'node:http2';
import { createConnection } from 'node:net';
import type { Readable } from 'node:stream';
import { signal } from '../proc';
import { call, type CallOptions, framed, type Reply, SESSION_OPTIONS } from './grpc';

/** How Terraform would have started the provider. */
export interface Launch {
  program: string;
  folder: string;
  env: Record<string, string>;
}

/**
 * Variables that change nothing that a provider answers: the shell's own, Terraform's own, Go's tuning, a lesson's
 * facts and the AWS CLI's layout. Terraform lists the protocol's versions in any order.
 */
const IMMATERIAL =
  /^(_|PWD|OLDPWD|SHLVL|BASH_FUNC_.*|TMPDIR|TF_(INPUT|IN_AUTOMATION|CLI_ARGS\w*)|GOGC|GOMEMLIMIT|FACT_\w+|AWS_DEFAULT_OUTPUT|PLUGIN_PROTOCOL_VERSIONS)$/;

/** Equal for two launches with the same program, folder name and environment. */
export function identityOf({ program, folder, env }: Launch): string {
  const material = Object.entries(env).filter(([name]) => !IMMATERIAL.test(name));
  return JSON.stringify([program, folder, material.sort()]);
}

const CRASH_BYTES = 256 * 1024;

/** One process of the real provider. */
export class RealProvider {
  /** Once it has ended: the end of its standard error, where Terraform looks for a panic. */
  readonly ended: Promise<string>;
  running = true;
  private readonly child: ChildProcessByStdio<null, Readable, Readable>;
  private readonly session: Promise<ClientHttp2Session>;

  constructor({ program, folder, env }: Launch) {
    // The kernel ends it if the broker dies.
    this.child = spawn('/usr/bin/setpriv', ['--pdeathsig', 'KILL', program], {
      cwd: folder,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    this.ended = this.lastWords();
    this.session = new Promise((resolve, reject) => {
      this.child.stdout.once('data', (handshake: Buffer) => resolve(this.open(String(handshake))));
      void this.ended.then(() => reject(new Error(`${program} ended before it was ready.`)));
    });
    this.session.catch(() => undefined);
  }

  private lastWords(): Promise<string> {
    const chunks: Buffer[] = [];
    let size = 0;
    this.child.stderr.on('data', (chunk: Buffer) => {
      size += chunk.length;
      chunks.push(chunk);
      while (size > CRASH_BYTES) size -= chunks.shift()?.length ?? 0;
    });
    return new Promise((resolve) => {
      this.child
        .on('error', () => undefined)
        .on('exit', () => this.kill())
        .on('close', () => {
          this.running = false;
          resolve(Buffer.concat(chunks).toString());
        });
    });
  }

  private open(handshake: string): ClientHttp2Session {
    const [, , , socket = ''] = handshake.split('|');
    void this.ended.then(() => rmSync(socket, { force: true }));
    const session = connect('http://provider', {
      ...SESSION_OPTIONS,
      createConnection: () => createConnection(socket),
    }).on('error', () => this.kill());
    // What a provider prints comes this way, and it would block if nobody listened.
    call(session, '/plugin.GRPCStdio/StreamStdio', framed()).catch(() => undefined);
    return session;
  }

  async call(path: string, body: Buffer, options?: CallOptions): Promise<Reply> {
    return call(await this.session, path, body, options);
  }

  /** With whatever it has started, such as a credential helper. */
  kill(): void {
    if (!this.running) return;
    this.running = false;
    signal(-Number(this.child.pid), 'SIGKILL');
  }
}
