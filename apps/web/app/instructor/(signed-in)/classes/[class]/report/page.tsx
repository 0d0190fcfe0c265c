import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ReportPage } from '../../../../../../instructor/report/report-page';
import { readerWords } from '../../../../../../languages';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await readerWords()).instructor.tabs.report };
}

export default function ReportPageRoute(): ReactNode {
  return <ReportPage />;
}
