import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ClassList } from '../../../instructor/class-list';
import { readerWords } from '../../../languages';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await readerWords()).instructor.classes };
}

export default function ClassListRoute(): ReactNode {
  return <ClassList />;
}
