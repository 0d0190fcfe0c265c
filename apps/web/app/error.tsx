'use client';

import type { ReactNode } from 'react';
import { useWords } from '../words/use-words';
import { Button, ButtonLink } from '../ui/button';
import { Interlude } from '../ui/interlude';
import { SiteFrame } from '../site/site-frame';
import { useDatabaseOutage } from '../ui/use-database-outage';

export default function Crash(): ReactNode {
  const crashText = useWords().crash;
  const siteText = useWords().site;
  const outageText = useWords().outage;
  const outage = useDatabaseOutage();
  if (outage === undefined) return <SiteFrame>{null}</SiteFrame>;
  const { title, text } = outage ? outageText : crashText;
  return (
    <SiteFrame>
      <Interlude heading="h1" title={title} text={text}>
        <Button look="primary" onClick={() => location.reload()}>
          {crashText.retry}
        </Button>
        <ButtonLink href="/">{siteText.lessons}</ButtonLink>
      </Interlude>
    </SiteFrame>
  );
}
