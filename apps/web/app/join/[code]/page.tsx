import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { JoinPage } from '../../../class/join-page';
import { readerWords } from '../../../languages';
import { SiteFrame } from '../../../site/site-frame';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await readerWords()).join.title, robots: { index: false } };
}

export default async function JoinRoute({
  params,
}: {
  params: Promise<{ code: string }>;
}): Promise<ReactNode> {
  const { code } = await params;
  return (
    <SiteFrame>
      <JoinPage key={code} code={code} />
    </SiteFrame>
  );
}
