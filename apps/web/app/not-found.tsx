import { connection } from 'next/server';
import type { ReactNode } from 'react';
import { services } from '../../core/services';
import { LiveReload } from '../preview/live-reload';
import { strings } from '../strings';
import { ButtonLink } from '../ui/button';
import { Interlude } from '../ui/interlude';
import { SiteFrame } from '../ui/site-frame';

export default async function NotFound(): Promise<ReactNode> {
  await connection();
  const preview = services().preview();
  return (
    <SiteFrame>
      {preview && <LiveReload version={preview.version} whole />}
      <Interlude heading="h1" {...strings.notFound}>
        <ButtonLink href="/" look="primary">
          {strings.site.lessons}
        </ButtonLink>
      </Interlude>
    </SiteFrame>
  );
}
