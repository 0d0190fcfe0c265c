import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Frame } from '../../../instructor/frame';
import { Welcome } from '../../../instructor/welcome';
import { readerWords } from '../../../languages';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await readerWords()).instructor.welcome.title, robots: { index: false } };
}

export default function WelcomeRoute(): ReactNode {
  return (
    <Frame>
      <Welcome />
    </Frame>
  );
}
