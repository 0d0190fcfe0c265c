import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ClassSettings } from '../../../../../../instructor/settings/settings-pages';
import { readerWords } from '../../../../../../languages';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await readerWords()).instructor.tabs.settings };
}

export default function ClassSettingsRoute(): ReactNode {
  return <ClassSettings />;
}
