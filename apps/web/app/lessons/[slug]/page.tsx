import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { AlsoInClass } from '../../../class/class-links';
import { readerWords } from '../../../languages';
import { services } from '../../../learner';
import { LessonPage } from '../../../lesson/lesson-page';
import { Preview } from '../../../preview/reports';
import { languageLinks, type QueryProps } from '../../../site/language-links';
import { Interlude } from '../../../ui/interlude';
import { SiteFrame } from '../../../site/site-frame';
import type { RouteProps } from '../../../site/route';

type Props = RouteProps<'slug'> & QueryProps;

export async function generateMetadata(props: Props): Promise<Metadata> {
  const lesson = (await services()).lesson((await props.params).slug);
  if (!lesson) return {};
  const { slug, title, summary, languages } = lesson;
  return {
    title,
    description: summary,
    alternates: await languageLinks(`/lessons/${slug}`, languages, props),
    openGraph: { title, description: summary, type: 'article' },
  };
}

export default async function LessonRoute({ params }: Props): Promise<ReactNode> {
  const words = (await readerWords()).preview;
  const { slug } = await params;
  const lab = await services();
  const lesson = lab.lesson(slug);
  const preview = lab.preview(slug);
  if (!lesson && !preview?.lessons.length) notFound();
  const progress = await lab.progress();
  return (
    <SiteFrame lesson={lesson && { language: lesson.language, languages: lesson.languages }}>
      <Preview preview={preview} />
      <AlsoInClass classes={await lab.memberships()} slug={slug} />
      {lesson ? (
        <LessonPage lesson={lesson} progress={progress} preparing={lab.preparing()} />
      ) : (
        <Interlude heading="h1" {...words.waiting} />
      )}
    </SiteFrame>
  );
}
