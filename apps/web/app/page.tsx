import type { ReactNode } from 'react';
import { services } from '../../core/services';
import { Catalog } from '../catalog/catalog';
import { learnerCookie } from '../learner';
import { SiteFrame } from '../ui/site-frame';

export default async function CatalogRoute(): Promise<ReactNode> {
  const cookie = await learnerCookie();
  const lab = services();
  return (
    <SiteFrame>
      <Catalog lessons={lab.lessons()} progress={await lab.progress(cookie)} preparing={lab.preparing()} />
    </SiteFrame>
  );
}
