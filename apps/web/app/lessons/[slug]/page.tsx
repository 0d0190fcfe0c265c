import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { services } from '../../../../core/services';
import { learnerCookie } from '../../../learner';
import { LessonPage } from '../../../lesson/lesson-page';
import { SiteFrame } from '../../../ui/site-frame';

interface Props {
  params: Promise<{ slug: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { title, summary } = services().lesson((await params).slug) ?? notFound();
  return { title, description: summary, openGraph: { title, description: summary, type: 'article' } };
}

export default async function LessonRoute({ params }: Props): Promise<ReactNode> {
  const { slug } = await params;
  const lab = services();
  const lesson = lab.lesson(slug) ?? notFound();
  const progress = await lab.progress(await learnerCookie());
  return (
    <SiteFrame>
      <LessonPage lesson={lesson} progress={progress[slug]} preparing={lab.preparing()} />
    </SiteFrame>
  );
}
