import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { NewClass } from '../../../../instructor/settings/settings-pages';
import { readerWords } from '../../../../languages';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await readerWords()).instructor.list.new };
}

export default function NewClassRoute(): ReactNode {
  return <NewClass />;
}
