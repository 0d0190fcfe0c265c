import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { driverUrl } from './database-url';

/** Nothing connects: this is only what the driver makes of the URL. */
function tlsOf(place: string) {
  const { ssl, database } = new pg.Client({ connectionString: driverUrl(`postgresql://me:pw@${place}`) });
  expect(database).toBe('garden');
  if (!ssl) return 'plain';
  return (ssl as { rejectUnauthorized?: boolean }).rejectUnauthorized === false ? 'unverified' : 'verified';
}

test.each([
  ['db.example.org/garden', 'verified'],
  ['db.example.org/garden?', 'verified'],
  ['192.0.2.1:5432/garden?schema=a#b', 'verified'],
  ['[2001:db8::1]/garden', 'verified'],
  ['127.example.org/garden', 'verified'],
  ['localhost/garden?host=db.example.org', 'verified'],
  ['db.example.org/garden?sslmode=require', 'unverified'],
  ['db.example.org/garden?sslmode=disable', 'plain'],
  ['database:5432/garden', 'plain'],
  ['127.0.0.1/garden', 'plain'],
  ['[::1]/garden', 'plain'],
  ['localhost/garden?host=/run/postgresql.d', 'plain'],
])('%s is %s', (place, expected) => {
  expect(tlsOf(place)).toBe(expected);
});

test('a host that only PGHOST names is verified too', () => {
  vi.stubEnv('PGHOST', 'db.example.org');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(driverUrl('postgresql:///garden')).toContain('sslmode=verify-full');
});
