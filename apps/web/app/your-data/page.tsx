import type { ReactNode } from 'react';
import { SiteFrame } from '../../site/site-frame';
import { YourDataPage } from '../../your-data/your-data-page';
import { titled } from '../../site/route';

export const generateMetadata = titled((words) => words.yourData.title);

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
