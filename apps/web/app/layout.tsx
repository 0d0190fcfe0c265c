import '@fontsource-variable/ibm-plex-sans/wght.css';
import '@fontsource-variable/ibm-plex-sans/wght-italic.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import '@fontsource-variable/source-serif-4/opsz.css';
import '@fontsource-variable/source-serif-4/opsz-italic.css';
import '../styles/tokens.css';
import '../styles/base.css';
import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { ThemeProvider } from 'next-themes';
import type { ReactNode } from 'react';
import { NONCE_HEADER } from '../../core/services';
import { readerLanguages, readerOf, readerWords } from '../languages';
import { LanguageProvider } from '../words/use-words';
import { FAVICON, SITE_NAME } from '../ui/logo';

export const dynamic = 'force-dynamic';

export async function generateMetadata(): Promise<Metadata> {
  return {
    title: { default: SITE_NAME, template: `%s · ${SITE_NAME}` },
    description: (await readerWords()).site.description,
    icons: FAVICON,
  };
}

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const reader = readerOf(await readerLanguages());
  const nonce = (await headers()).get(NONCE_HEADER) ?? undefined;
  return (
    // The theme is set on this element before React starts, so that the first paint is right.
    <html lang={reader.catalog.language} suppressHydrationWarning>
      <body>
        <ThemeProvider storageKey="tfgarden-theme" nonce={nonce} disableTransitionOnChange>
          <LanguageProvider reader={reader}>{children}</LanguageProvider>
        </ThemeProvider>
      </body>
    </html>
  );
}
