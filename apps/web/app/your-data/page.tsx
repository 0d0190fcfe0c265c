import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { readerWords } from '../../languages';
import { SiteFrame } from '../../site/site-frame';
import { YourDataPage } from '../../your-data/your-data-page';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await readerWords()).yourData.title, robots: { index: false } };
}

export default async function YourDataRoute(props: {
  searchParams: Promise<{ deleted?: string; revoked?: string }>;
}): Promise<ReactNode> {
  const { deleted, revoked } = await props.searchParams;
  return (
    <SiteFrame>
      <YourDataPage deleted={deleted !== undefined} revoked={revoked !== undefined} />
    </SiteFrame>
  );
}
