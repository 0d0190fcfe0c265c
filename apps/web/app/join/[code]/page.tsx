import type { ReactNode } from 'react';
import { JoinPage } from '../../../class/join-page';
import { SiteFrame } from '../../../site/site-frame';
import { titled, type RouteProps } from '../../../site/route';

export const generateMetadata = titled((words) => words.join.title);

export default async function JoinRoute({ params }: RouteProps<'code'>): Promise<ReactNode> {
  const { code } = await params;
  return (
    <SiteFrame>
      <JoinPage key={code} code={code} />
    </SiteFrame>
  );
}
