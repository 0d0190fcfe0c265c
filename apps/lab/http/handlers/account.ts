import type { Context } from 'hono';
import type { accountRoutes } from '../../../core/api/instructor-routes';
import { emailIn } from '../../instructors/accounts';
import { SignInTries } from '../../instructors/sign-in-tries';
import type { Handlers } from '../routing';
import type { Site } from '../site';

function setting(context: Context, cookies: string[]): object {
  for (const cookie of cookies) context.header('set-cookie', cookie, { append: true });
  return {};
}

export function accountHandlers({ accounts, replica }: Site): Handlers<typeof accountRoutes> {
  const tries = new SignInTries(replica?.counts);
  return {
    async 'POST /instructor/sign-in'({ body, request, address, context }) {
      const email = emailIn(body.email);
      const browser = await accounts.browsers.idIn(request.headers.cookie, email);
      await tries.take({ email, browser, address });
      return setting(context, await accounts.signIn(email, body.password, browser !== undefined));
    },
    'POST /instructor/sign-out': async ({ request, context }) =>
      setting(context, await accounts.signOut(request.headers.cookie)),
    'POST /instructor/invitation': async ({ body }) => ({ email: await accounts.invited(body.secret) }),
    'POST /instructor/invitation/accept': async ({ body, context }) =>
      setting(context, await accounts.accept(body.secret, body.password)),
  };
}
