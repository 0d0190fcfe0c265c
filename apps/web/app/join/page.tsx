import type { ReactNode } from 'react';
import { CodePage } from '../../class/join-page';
import { readerWords } from '../../languages';
import { SiteFrame } from '../../site/site-frame';
import { titled } from '../../site/route';

export const generateMetadata = titled((words) => words.join.title);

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
