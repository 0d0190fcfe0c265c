import type { ReactNode } from 'react';
import { Catalog } from '../catalog/catalog';
import { YourClasses } from '../class/class-links';
import { services } from '../learner';
import { Preview } from '../preview/reports';
import { SiteFrame } from '../site/site-frame';
import { catalogMetadata } from '../site/language-links';

export const generateMetadata = catalogMetadata;

export default async function CatalogRoute(): Promise<ReactNode> {
  const lab = await services();
  const preview = lab.preview();
  return (
    <SiteFrame>
      <Preview preview={preview} />
      <YourClasses classes={await lab.memberships()} />
      <Catalog
        lessons={lab.lessons()}
        articles={lab.articles()}
        watched={preview?.folder}
        progress={await lab.progress()}
        preparing={lab.preparing()}
      />
    </SiteFrame>
  );
}
