import type { ReactNode } from 'react';
import { strings } from '../strings';
import { ButtonLink } from '../ui/button';
import { Interlude } from '../ui/interlude';
import { SiteFrame } from '../ui/site-frame';

export default function NotFound(): ReactNode {
  return (
    <SiteFrame>
      <Interlude heading="h1" {...strings.notFound}>
        <ButtonLink href="/" look="primary">
          {strings.site.lessons}
        </ButtonLink>
      </Interlude>
    </SiteFrame>
  );
}
