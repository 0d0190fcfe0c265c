import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ClassPage } from '../../../class/class-page';
import { ownMembership } from '../../../class/own-membership';
import { SiteFrame } from '../../../site/site-frame';

interface Props {
  params: Promise<{ class: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await ownMembership((await params).class)).name, robots: { index: false } };
}

export default async function ClassRoute({ params }: Props): Promise<ReactNode> {
  return (
    <SiteFrame>
      <ClassPage membership={await ownMembership((await params).class)} />
    </SiteFrame>
  );
}
