import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { ORIGIN_HEADER } from '../../core/interface-languages';
import { chooseLanguage } from '../../core/messages/choose-language';
import { LANGUAGES } from '../../core/messages/catalogs';
import { readerWords } from '../languages';
import { SITE_NAME } from '../ui/logo';

export interface QueryProps {
  searchParams: Promise<{ lang?: string | string[] }>;
}

/** Each language has an address of its own, with `?lang=`. The bare one follows the browser. */
export async function languageLinks(
  path: string,
  offered: string[],
  { searchParams }: QueryProps,
): Promise<Metadata['alternates']> {
  const bare = `${(await headers()).get(ORIGIN_HEADER)}${path}`;
  const { lang } = await searchParams;
  const asked = typeof lang === 'string' ? chooseLanguage(offered, [lang]) : undefined;
  return {
    canonical: asked ? `${bare}?lang=${asked}` : bare,
    languages: {
      ...Object.fromEntries(offered.map((tag) => [tag, `${bare}?lang=${tag}`])),
      'x-default': bare,
    },
  };
}

export async function catalogMetadata(props: QueryProps): Promise<Metadata> {
  const { language, catalog } = await readerWords();
  const title = `${SITE_NAME} · ${language.catalogTitle}`;
  const description = catalog.intro;
  return {
    title: { absolute: title },
    description,
    alternates: await languageLinks('/', LANGUAGES, props),
    openGraph: { title, description, type: 'website' },
  };
}
