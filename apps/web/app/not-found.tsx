import type { ReactNode } from 'react';
import { services } from '../learner';
import { LiveReload } from '../preview/live-reload';
import { readerWords } from '../languages';
import { ButtonLink } from '../ui/button';
import { Interlude } from '../ui/interlude';
import { SiteFrame } from '../site/site-frame';

export default async function NotFound(): Promise<ReactNode> {
  const words = await readerWords();
  const preview = (await services()).preview();
  return (
    <SiteFrame>
      {preview && <LiveReload version={preview.version} whole />}
      <Interlude heading="h1" {...words.notFound}>
        <ButtonLink href="/" look="primary">
          {words.site.lessons}
        </ButtonLink>
      </Interlude>
    </SiteFrame>
  );
}
