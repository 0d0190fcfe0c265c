import type { ReactNode } from 'react';
import { CodePage } from '../../class/join-page';
import { readerWords } from '../../languages';
import { SiteFrame } from '../../site/site-frame';

/** Nothing is kept of a removed member, so they cannot be told from one who never joined. */
export default async function NotAMember(): Promise<ReactNode> {
  return (
    <SiteFrame>
      <CodePage remark={(await readerWords()).join.notMember} />
    </SiteFrame>
  );
}
