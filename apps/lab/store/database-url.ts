/** How a DATABASE_URL is read. */

/** What is wrong with the form of a DATABASE_URL, if anything. It never repeats the URL, which holds a password. */
export function urlComplaint(url: string): string | undefined {
  if (/^postgres(ql)?:\/\//.test(url) && URL.canParse(url)) return undefined;
  return (
    'DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME. ' +
    'In the password, write / as %2F, ? as %3F and # as %23.'
  );
}

/** Loopback, a socket's folder, or a name with no dot, such as a Compose service's. */
const NEARBY = /^(127(\.\d+){3}|\[?::1]?|(\/|%2f).*|[\w-]*)$/i;

/** The URL to give to pg, which by itself reads every `sslmode` as `verify-full`, and not as libpq does. */
export function driverUrl(url: string): string {
  if (urlComplaint(url)) return url;
  const { hostname, search, searchParams } = new URL(url);
  const given = Object.fromEntries(searchParams);
  // Appended, since pg takes the last of a name, and writing the URL anew could change how it reads the password.
  const adding = (settings: string): string => url.replace(/\??(#.*)?$/, (search ? '&' : '?') + settings);
  if (given.sslrootcert === 'system') return adding('sslmode=verify-full&sslrootcert=');
  const chosen = given.sslmode || given.ssl || process.env.PGSSLMODE;
  if (!chosen && !NEARBY.test(given.host || hostname || (process.env.PGHOST ?? '')))
    return adding('sslmode=verify-full');
  if (!['prefer', 'require', 'verify-ca'].includes(given.sslmode ?? '')) return url;
  // `sslaccept` is Prisma's way to ask for it. And a public authority's signature proves nothing without the name.
  if (given.sslaccept === 'strict' || (given.sslmode === 'verify-ca' && !given.sslrootcert))
    return adding('sslmode=verify-full');
  // pg cannot fall back to plain text, so `prefer` is `require`.
  return adding(`sslmode=${given.sslmode === 'prefer' ? 'require' : given.sslmode}&uselibpqcompat=true`);
}
