import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { MemberDebrief } from '../../../../../../../instructor/report/member-debrief';
import { readerWords } from '../../../../../../../languages';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await readerWords()).debrief.debrief };
}

export default function MemberDebriefRoute(): ReactNode {
  return <MemberDebrief />;
}
