import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { BoardPage } from '../../../../../instructor/board/board-page';
import { readerWords } from '../../../../../languages';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await readerWords()).instructor.tabs.board };
}

export default function BoardPageRoute(): ReactNode {
  return <BoardPage />;
}
