import type { ReactNode } from 'react';
import { services } from '../../core/services';
import { Catalog } from '../catalog/catalog';
import { YourClasses } from '../class/class-links';
import { readerLanguages } from '../languages';
import { learnerCookie } from '../learner';
import { Preview } from '../preview/reports';
import { SiteFrame } from '../site/site-frame';
import { catalogMetadata } from '../site/language-links';

export const generateMetadata = catalogMetadata;

export default async function CatalogRoute(): Promise<ReactNode> {
  const cookie = await learnerCookie();
  const lab = services();
  const preview = lab.preview();
  return (
    <SiteFrame>
      <Preview preview={preview} />
      <YourClasses classes={await lab.memberships(cookie)} />
      <Catalog
        lessons={lab.lessons(await readerLanguages())}
        articles={lab.articles()}
        watched={preview?.folder}
        progress={await lab.progress(cookie)}
        preparing={lab.preparing()}
      />
    </SiteFrame>
  );
}
