import { expect, test } from 'vitest';
import { SignInTries } from './sign-in-tries';

const email = 'teacher@example.org';

async function taken(tries: SignInTries, addressOf: (index: number) => string, browser?: string) {
  let count = 0;
  for (let index = 0; index < 500; index += 1)
    await tries.take({ email, address: addressOf(index), browser }).then(
      () => (count += 1),
      () => undefined,
    );
  return count;
}

test('all of one subscriber’s IPv6 addresses leave an account’s tries to others', async () => {
  const tries = new SignInTries();
  expect(await taken(tries, (index) => `2001:db8:0:${index.toString(16)}::/64`)).toBe(10);
  await tries.take({ email, address: '2001:db8:1:0::/64' });
});

test('many networks get 100 guesses a minute, and a known browser still has its own 10', async () => {
  const tries = new SignInTries();
  expect(await taken(tries, (index) => `192.0.2.${index % 250}`)).toBe(100);
  expect(await taken(tries, () => '192.0.2.1', 'known')).toBe(10);
});
