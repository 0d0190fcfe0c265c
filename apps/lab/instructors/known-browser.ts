/** A cookie that shows that a browser has signed in to an account before. It opens nothing. */
import { randomUUID } from 'node:crypto';
import { parseSigned, serializeSigned } from 'hono/utils/cookie';
import { HOST_ONLY } from '../../core/your-data';

const NAME = 'tfgarden.known_browser';
/** The longest that browsers allow. */
const MAX_AGE_SECONDS = 400 * 24 * 60 * 60;

/** Signed with the password's hash too, so it fits one account, and a new password voids it. */
export class KnownBrowsers {
  private readonly name: string;

  constructor(
    private readonly secret: string,
    private readonly secure: boolean,
    private readonly passwordHashOf: (email: string) => Promise<string | undefined>,
  ) {
    this.name = secure ? HOST_ONLY + NAME : NAME;
  }

  private async keyFor(email: string): Promise<string> {
    return `${this.secret} ${NAME} ${await this.passwordHashOf(email)}`;
  }

  /** The value of a Set-Cookie header. */
  async cookieFor(email: string): Promise<string> {
    return serializeSigned(this.name, randomUUID(), await this.keyFor(email), {
      httpOnly: true,
      sameSite: 'Strict',
      path: '/',
      maxAge: MAX_AGE_SECONDS,
      secure: this.secure,
    });
  }

  /** The browser's id, if it is known to that account. `cookie` is a request's whole header. */
  async idIn(cookie: string | undefined, email: string): Promise<string | undefined> {
    if (!cookie?.includes(this.name)) return undefined;
    return (await parseSigned(cookie, await this.keyFor(email), this.name))[this.name] || undefined;
  }
}
