import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { CodePage } from '../../class/join-page';
import { readerWords } from '../../languages';
import { SiteFrame } from '../../site/site-frame';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await readerWords()).join.title, robots: { index: false } };
}

export default async function CodeRoute(props: {
  searchParams: Promise<{ gone?: string }>;
}): Promise<ReactNode> {
  const { gone } = await props.searchParams;
  return (
    <SiteFrame>
      <CodePage remark={gone === undefined ? undefined : (await readerWords()).join.gone} />
    </SiteFrame>
  );
}
