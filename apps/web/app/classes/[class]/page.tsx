import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ClassPage } from '../../../class/class-page';
import { SiteFrame } from '../../../site/site-frame';
import { unlisted, type RouteProps } from '../../../site/route';
import { ownMembership } from '../../../learner';

export async function generateMetadata({ params }: RouteProps<'class'>): Promise<Metadata> {
  return unlisted((await ownMembership((await params).class)).name);
}

export default async function ClassRoute({ params }: RouteProps<'class'>): Promise<ReactNode> {
  return (
    <SiteFrame>
      <ClassPage membership={await ownMembership((await params).class)} />
    </SiteFrame>
  );
}
