/** Stands for one provider process in Terraform's eyes, for as long as its launcher is connected. */
import { createServer, type Http2Server, type ServerHttp2Stream } from 'node:http2';
import type { Socket } from 'node:net';
import { messageOf } from '../../core/errors';
import { subcommandIn } from '../proc';
import type { Caller } from './caller';
import {
  answer,
  answerInPart,
  type CallOptions,
  FRAME_BYTES,
  GET_IDENTITIES,
  GET_SCHEMA,
  type Reply,
  SESSION_OPTIONS,
  success,
  UNAVAILABLE,
  UNIMPLEMENTED,
} from './grpc';
import { record } from './journal';
import { SOCKETS } from './paths';
import type { Launch } from './real-provider';
import { bakedIdentities, bakedSchema, trim } from './schema';
import { CHECK_SETTINGS, checkSettingsOnce, settingsIn } from './settings-check';
import { sourcesOf } from './sources';
import { borrow, type Loan } from './spares';
import { typesNamedIn } from './type-names';

const SHUTDOWN = '/plugin.GRPCController/Shutdown';
const CONFIGURE = '/tfplugin5.Provider/Configure';
const STOP = '/tfplugin5.Provider/Stop';
/** Their replies come as a stream of events, which Terraform shows as they come, and may cut short. */
const STREAMS = new Set(['/tfplugin5.Provider/ListResource', '/tfplugin5.Provider/InvokeAction']);
/** Terraform connects at once, unless it was killed first. */
const CONNECT_MS = 60_000;

export interface Request {
  /** A name and a version, such as `aws-5.70.0`. */
  provider: string;
  program: string;
  caller: Caller;
}

let sessions = 0;

async function schemaFor({ provider, caller }: Request): Promise<Buffer> {
  const { reply, index, types } = bakedSchema(provider);
  try {
    const named = typesNamedIn(await sourcesOf(caller), types);
    record(`${provider} ${subcommandIn(caller.args)}: ${named.size} of ${types.size} types`);
    return trim(reply, index, named);
  } catch (error) {
    record(`${provider} ${subcommandIn(caller.args)}: all types, since ${messageOf(error)}`);
    return reply;
  }
}

export class Session {
  private readonly server: Http2Server = createServer(SESSION_OPTIONS);
  private loan?: Loan;
  /** Nothing that the provider was asked has been interrupted. */
  private undisturbed = true;
  private inFlight = 0;
  private over = false;

  constructor(
    private readonly launcher: Socket,
    private readonly request: Request,
  ) {
    const socket = `${SOCKETS}/session-${(sessions += 1)}`;
    const unclaimed = setTimeout(() => this.end(), CONNECT_MS).unref();
    launcher.on('close', () => this.end());
    this.server
      .on('error', () => this.end())
      .on('session', (session) => {
        clearTimeout(unclaimed);
        session.on('close', () => this.end());
      })
      .on('stream', (stream, headers) => this.receive(stream, headers[':path'] ?? ''))
      .listen(socket, () => launcher.write(`1|5|unix|${socket}|grpc|\n`));
  }

  private receive(stream: ServerHttp2Stream, path: string): void {
    stream.on('error', () => undefined);
    if (path === SHUTDOWN) {
      answer(stream, success());
      this.end();
    } else if (path.startsWith('/plugin.')) {
      // Side channels, which Terraform does without.
      answer(stream, UNIMPLEMENTED);
    } else {
      const chunks: Buffer[] = [];
      const cancelled = new AbortController();
      const onData = STREAMS.has(path) ? (chunk: Buffer) => answerInPart(stream, chunk) : undefined;
      stream
        .on('data', (chunk: Buffer) => chunks.push(chunk))
        .on('close', () => stream.sentTrailers || cancelled.abort())
        .on('end', () => {
          this.reply(path, Buffer.concat(chunks), { signal: cancelled.signal, onData }).then(
            (reply) => answer(stream, reply),
            () => answer(stream, UNAVAILABLE),
          );
        });
    }
  }

  private async reply(path: string, body: Buffer, options: CallOptions): Promise<Reply> {
    if (this.over) return UNAVAILABLE;
    if (path === GET_SCHEMA) return success(await schemaFor(this.request));
    if (path === GET_IDENTITIES) return bakedIdentities(this.request.provider);
    if (path === CONFIGURE) return this.configure(body, options);
    const ask = (): Promise<Reply> => this.forward(path, body, options);
    return path === CHECK_SETTINGS ? checkSettingsOnce(this.launch, body, ask) : ask();
  }

  private get launch(): Launch {
    const { program, caller } = this.request;
    return { program, folder: caller.folder, env: caller.env };
  }

  /** Some settings, such as a CA bundle, can be given to a provider only once. So only a new one may complain. */
  private async configure(body: Buffer, options: CallOptions): Promise<Reply> {
    const settings = settingsIn(body);
    this.release();
    for (;;) {
      const loan = (this.loan = this.borrow(settings));
      const isNew = loan.settings === undefined;
      loan.settings = settings;
      const reply = await this.forward(CONFIGURE, body, options);
      const isSilent = reply.trailers['grpc-status'] === '0' && reply.body.length === FRAME_BYTES;
      if (isNew || isSilent || this.over) return reply;
      this.loan = undefined;
      loan.provider.kill();
    }
  }

  private async forward(path: string, body: Buffer, options: CallOptions): Promise<Reply> {
    const { provider } = (this.loan ??= this.borrow());
    this.inFlight += 1;
    const reply = await provider.call(path, body, options);
    this.inFlight -= 1;
    this.undisturbed &&= path !== STOP && !options.signal?.aborted;
    return reply;
  }

  private borrow(settings?: Buffer): Loan {
    const loan = borrow(this.launch, settings);
    // The launcher prints this and ends, as the provider would have.
    void loan.provider.ended.then((lastWords) => this.loan === loan && this.end(lastWords));
    return loan;
  }

  private release(): void {
    if (this.undisturbed && this.inFlight === 0 && this.loan?.provider.running) this.loan.giveBack();
    else this.loan?.provider.kill();
    this.loan = undefined;
  }

  private end(lastWords = ''): void {
    if (this.over) return;
    this.over = true;
    this.release();
    this.launcher.end(lastWords, () => this.launcher.destroy());
    this.server.close();
  }
}
