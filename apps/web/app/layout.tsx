import '@fontsource-variable/ibm-plex-sans/wght.css';
import '@fontsource-variable/ibm-plex-sans/wght-italic.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import '@fontsource-variable/source-serif-4/opsz.css';
import '@fontsource-variable/source-serif-4/opsz-italic.css';
import '../styles/tokens.css';
import '../styles/base.css';
import type { Metadata } from 'next';
import { ThemeProvider } from 'next-themes';
import type { ReactNode } from 'react';
import { strings } from '../strings';
import { FAVICON } from '../ui/logo';

export const dynamic = 'force-dynamic';

export const metadata: Metadata = {
  title: { default: strings.site.name, template: `%s · ${strings.site.name}` },
  description: strings.site.description,
  icons: FAVICON,
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    // The theme is set on this element before React starts, so that the first paint is right.
    <html lang={strings.language} suppressHydrationWarning>
      <body>
        <ThemeProvider storageKey="tfgarden-theme" disableTransitionOnChange>
          {children}
        </ThemeProvider>
      </body>
    </html>
  );
}
