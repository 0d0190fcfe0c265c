'use client';

import type { ReactNode } from 'react';
import { useWords } from '../words/use-words';
import { Button, ButtonLink } from '../ui/button';
import { Interlude } from '../ui/interlude';
import { SiteFrame } from '../site/site-frame';
import { useDatabaseOutage } from '../ui/use-database-outage';

export default function Crash(): ReactNode {
  const words = useWords();
  const outage = useDatabaseOutage();
  if (outage === undefined) return <SiteFrame>{null}</SiteFrame>;
  const { title, text } = outage ? words.outage : words.crash;
  return (
    <SiteFrame>
      <Interlude heading="h1" title={title} text={text}>
        <Button look="primary" onClick={() => location.reload()}>
          {words.site.retry}
        </Button>
        <ButtonLink href="/">{words.site.lessons}</ButtonLink>
      </Interlude>
    </SiteFrame>
  );
}
