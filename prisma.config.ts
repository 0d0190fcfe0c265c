import type { PrismaConfig } from 'prisma/config';

export default {
  schema: 'prisma/schema.prisma',
  migrations: { path: 'prisma/migrations' },
  // Generating the client and diffing schemas want a URL, but never connect to it.
  datasource: { url: process.env.DATABASE_URL ?? 'postgresql://unset.invalid/tfgarden' },
} satisfies PrismaConfig;
