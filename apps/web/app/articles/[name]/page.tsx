import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { services } from '../../../learner';
import { ArticlePage } from '../../../article/article-page';
import { SiteFrame } from '../../../site/site-frame';
import type { RouteProps } from '../../../site/route';

export async function generateMetadata({ params }: RouteProps<'name'>): Promise<Metadata> {
  const { title, summary } = (await services()).article((await params).name) ?? notFound();
  return { title: title.replaceAll('`', ''), description: summary.replaceAll('`', '') };
}

export default async function ArticleRoute({ params }: RouteProps<'name'>): Promise<ReactNode> {
  return (
    <SiteFrame>
      <ArticlePage {...((await services()).article((await params).name) ?? notFound())} />
    </SiteFrame>
  );
}
