import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        esbuild: { jsx: 'automatic' },
        test: {
          name: 'unit',
          include: ['apps/**/*.test.{ts,tsx}'],
          exclude: ['**/node_modules/**', '**/.next/**'],
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'system',
          include: ['tests/**/*.test.ts'],
          globalSetup: ['tests/support/global-setup.ts'],
          // Generous, since they only catch hangs: real containers on a busy machine are slow.
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
