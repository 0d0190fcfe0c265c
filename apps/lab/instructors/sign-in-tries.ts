/** Limits guesses at a password, in counts that a stranger cannot use up for the account's owner. */
import { Rate, type SharedCounts } from '../admission/rate';
import { networkOf } from '../shared/network';

export const TRIES = { browser: 10, address: 20, accountAtNetwork: 10, account: 100 };

export interface Try {
  email: string;
  address: string;
  /** The id of a browser that has signed in to this account before. */
  browser?: string;
}

export class SignInTries {
  private readonly rates: Record<keyof typeof TRIES, Rate>;

  constructor(shared?: SharedCounts) {
    this.rates = {
      browser: new Rate(TRIES.browser, 'browserSignIns', shared),
      address: new Rate(TRIES.address, 'networkSignIns', shared),
      accountAtNetwork: new Rate(TRIES.accountAtNetwork, 'networkSignIns', shared),
      account: new Rate(TRIES.account, 'accountSignIns', shared),
    };
  }

  /** Throws a refusal. The account's own count comes last, so that refused tries use none of it. */
  async take({ email, address, browser }: Try): Promise<void> {
    const { rates } = this;
    if (browser) return rates.browser.take(browser);
    await rates.address.take(address);
    await rates.accountAtNetwork.take(`${email} ${networkOf(address)}`);
    await rates.account.take(email);
  }
}
