'use client';

import type { ReactNode } from 'react';
import { strings } from '../strings';
import { Button, ButtonLink } from '../ui/button';
import { Interlude } from '../ui/interlude';
import { SiteFrame } from '../ui/site-frame';

export default function Crash(): ReactNode {
  return (
    <SiteFrame>
      <Interlude heading="h1" title={strings.crash.title} text={strings.crash.text}>
        <Button look="primary" onClick={() => location.reload()}>
          {strings.crash.retry}
        </Button>
        <ButtonLink href="/">{strings.site.lessons}</ButtonLink>
      </Interlude>
    </SiteFrame>
  );
}
