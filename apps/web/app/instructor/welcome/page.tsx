import type { ReactNode } from 'react';
import { Frame } from '../../../instructor/frame';
import { Welcome } from '../../../instructor/welcome';
import { titled } from '../../../site/route';

export const generateMetadata = titled((words) => words.instructor.welcome.title);

export default function WelcomeRoute(): ReactNode {
  return (
    <Frame>
      <Welcome />
    </Frame>
  );
}
