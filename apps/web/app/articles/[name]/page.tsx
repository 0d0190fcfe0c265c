import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { services } from '../../../../core/services';
import { ArticlePage } from '../../../article/article-page';
import { SiteFrame } from '../../../site/site-frame';

interface Props {
  params: Promise<{ name: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { title, summary } = services().article((await params).name) ?? notFound();
  return { title: title.replaceAll('`', ''), description: summary.replaceAll('`', '') };
}

export default async function ArticleRoute({ params }: Props): Promise<ReactNode> {
  return (
    <SiteFrame>
      <ArticlePage article={services().article((await params).name) ?? notFound()} />
    </SiteFrame>
  );
}
