/** Instructors' accounts, on better-auth. None of its own routes is served, so there is no way to sign up. */
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isAPIError } from 'better-auth/api';
import { type Auth, betterAuth, type BetterAuthOptions } from 'better-auth';
import PQueue from 'p-queue';
import { z } from 'zod';
import { INVITE_DAYS, PASSWORD_LENGTH } from '../../core/classes/limits';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { HOST_ONLY } from '../../core/your-data';
import { outages } from '../host/outages';
import { writeWhole } from '../host/durable';
import { AUTH_MODELS, type InstructorListing, type InstructorStore } from '../store/instructor-store';
import { KnownBrowsers } from './known-browser';

export interface Instructor {
  id: string;
  email: string;
}

const DAY_SECONDS = 24 * 60 * 60;
const SESSION_DAYS = 14;
const LONGEST_EMAIL = 254;

const spentLink = (): Problem => new Problem(msg('instructor.badLink'), 'not-found');

export function emailIn(typed: string): string {
  const email = z.email().max(LONGEST_EMAIL).safeParse(typed.trim().toLowerCase()).data;
  if (!email) throw new Problem(msg('instructor.badEmail'), 'bad-request');
  return email;
}

/** Kept apart from the database, so that a copy of that signs nobody in. */
async function signingKey(dataDir: string): Promise<string> {
  const file = join(dataDir, 'session-key');
  if (!existsSync(file)) await writeWhole(file, randomBytes(32).toString('hex'), 0o600);
  return readFile(file, 'utf8');
}

/** The library's refusals become `refusal`. Anything else, such as an outage, stays what it is. */
function refusing(refusal: () => Problem): (error: unknown) => never {
  return (error) => {
    throw isAPIError(error) && error.statusCode < 500 ? refusal() : error;
  };
}

export class Accounts {
  readonly browsers: KnownBrowsers;
  /** Awaited whenever a sign-in may have ended, so that what it had open can be closed. */
  onSignOut = (): Promise<void> => Promise.resolve();
  private readonly auth: Auth;
  /** A password's hash takes a core and 32 MB, and an invitation's secret is handed over through one field. */
  private readonly queue = new PQueue({ concurrency: 1 });
  private issued = '';

  private constructor(
    private readonly store: InstructorStore,
    secret: string,
    publicUrl?: URL,
  ) {
    const secure = publicUrl?.protocol === 'https:';
    this.browsers = new KnownBrowsers(secret, secure, (email) => this.passwordHashOf(email));
    this.auth = betterAuth<BetterAuthOptions>({
      secret,
      baseURL: publicUrl?.origin ?? 'http://localhost',
      database: store.adapter,
      user: { modelName: AUTH_MODELS.user },
      account: { modelName: AUTH_MODELS.account },
      session: {
        modelName: AUTH_MODELS.session,
        expiresIn: SESSION_DAYS * DAY_SECONDS,
        disableSessionRefresh: true,
      },
      verification: { modelName: AUTH_MODELS.verification, storeIdentifier: 'hashed' },
      emailAndPassword: {
        enabled: true,
        disableSignUp: true,
        minPasswordLength: PASSWORD_LENGTH.least,
        maxPasswordLength: PASSWORD_LENGTH.most,
        resetPasswordTokenExpiresIn: INVITE_DAYS * DAY_SECONDS,
        revokeSessionsOnPasswordReset: true,
        sendResetPassword: async ({ token }) => void (this.issued = token),
      },
      // The library's own prefix for HTTPS, __Secure-, lets another subdomain set the cookie.
      advanced: {
        cookiePrefix: `${secure ? HOST_ONLY : ''}tfgarden`,
        useSecureCookies: false,
        defaultCookieAttributes: { secure },
      },
      logger: { disabled: true },
      telemetry: { enabled: false },
    });
  }

  /** `sharedKey` is that of replicas, which must each accept the others' sessions. */
  static async open(
    store: InstructorStore,
    dataDir: string,
    publicUrl?: URL,
    sharedKey?: string,
  ): Promise<Accounts> {
    return new Accounts(store, sharedKey ?? (await signingKey(dataDir)), publicUrl);
  }

  /** Strangers' guesses wait behind everything else. */
  private inTurn<T>(work: () => Promise<T>, trusted: boolean = true): Promise<T> {
    return this.queue.add(work, { priority: Number(trusted) });
  }

  private async passwordHashOf(email: string): Promise<string | undefined> {
    const { internalAdapter } = await this.auth.$context;
    const found = await internalAdapter.findUserByEmail(email, { includeAccounts: true });
    return found?.accounts[0]?.password ?? undefined;
  }

  /** Gives the secret of a link that sets the password, for a new account and an old one alike. */
  invite(typed: string): Promise<string> {
    const email = emailIn(typed);
    return this.inTurn(async () => {
      await this.store.readyForInvite(email);
      await this.auth.api.requestPasswordReset({ body: { email } });
      return this.issued;
    });
  }

  list(): Promise<InstructorListing[]> {
    return this.store.all();
  }

  async revoke(typed: string): Promise<void> {
    const email = emailIn(typed);
    if (!(await this.inTurn(() => this.store.revoke(email))))
      throw new Problem(msg('instructor.missing', { email }), 'not-found');
    await this.onSignOut();
  }

  /** The email address that a link is for. Asking does not use it up. */
  async invited(secret: string): Promise<string> {
    const { internalAdapter } = await this.auth.$context;
    const invite = await internalAdapter.findVerificationValue(`reset-password:${secret}`);
    const user =
      invite && invite.expiresAt > new Date() && (await internalAdapter.findUserById(invite.value));
    if (!user) throw spentLink();
    return user.email;
  }

  /** Ends the account's other sessions. Like `signIn` and `signOut`, it gives the cookies to set. */
  async accept(secret: string, password: string): Promise<string[]> {
    const email = await this.invited(secret);
    const { least, most } = PASSWORD_LENGTH;
    if (password.length < least || password.length > most)
      throw new Problem(msg('instructor.badPassword', { least, most }), 'bad-request');
    await this.inTurn(() =>
      this.auth.api.resetPassword({ body: { token: secret, newPassword: password } }),
    ).catch(refusing(spentLink));
    await this.onSignOut();
    return this.signIn(email, password, true);
  }

  async signIn(email: string, password: string, trusted: boolean = false): Promise<string[]> {
    const { headers } = await this.inTurn(
      () => this.auth.api.signInEmail({ body: { email, password }, returnHeaders: true }),
      trusted,
    ).catch(refusing(() => new Problem(msg('instructor.wrongPassword'), 'signed-out')));
    return [...headers.getSetCookie(), await this.browsers.cookieFor(email)];
  }

  async signOut(cookie: string = ''): Promise<string[]> {
    // Anyone can ask, and must not set off a check of every socket by that.
    const wasIn = await this.auth.api.getSession({ headers: new Headers({ cookie }) }).catch(() => null);
    const { headers } = await this.auth.api.signOut({
      headers: new Headers({ cookie }),
      returnHeaders: true,
    });
    if (wasIn) await this.onSignOut();
    return headers.getSetCookie();
  }

  /** `cookie` is a request's whole header. */
  async signedIn(cookie: string = ''): Promise<Instructor> {
    const session = await this.auth.api
      .getSession({ headers: new Headers({ cookie }) })
      .catch((error: unknown) => {
        // The library hides an outage behind an error of its own.
        outages.assertNone();
        throw error;
      });
    if (!session) throw new Problem(msg('instructor.signedOut'), 'signed-out');
    return { id: session.user.id, email: session.user.email };
  }
}
