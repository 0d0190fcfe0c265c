import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import { cache, type ReactNode } from 'react';
import { services } from '../../../../../../core/services';
import type { LessonView } from '../../../../../../core/views';
import { InClass } from '../../../../../site/in-class';
import { ownMembership } from '../../../../../class/own-membership';
import { classPath } from '../../../../../site/paths';
import { readerLanguages } from '../../../../../languages';
import { learnerCookie } from '../../../../../learner';
import { LessonPage } from '../../../../../lesson/lesson-page';
import { SiteFrame } from '../../../../../site/site-frame';
import { MemberBar } from '../../../../../class/member-bar';

interface Props {
  params: Promise<{ class: string; slug: string }>;
}

/** A member is sent to the class's page, which says why the lesson is not there. */
const classLesson = cache(
  async (id: string, slug: string): Promise<LessonView> =>
    (await services().classLesson(await learnerCookie(), id, slug, await readerLanguages())) ??
    redirect(classPath((await ownMembership(id)).id)),
);

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { class: id, slug } = await params;
  return { title: (await classLesson(id, slug)).title, robots: { index: false } };
}

export default async function ClassLessonRoute({ params }: Props): Promise<ReactNode> {
  const { class: id, slug } = await params;
  const lesson = await classLesson(id, slug);
  const { name, progress } = await ownMembership(id);
  return (
    <SiteFrame lesson={{ language: lesson.language, languages: lesson.languages }}>
      <InClass of={{ id, name }}>
        <LessonPage lesson={lesson} progress={progress} preparing={services().preparing()}>
          <MemberBar classId={id} />
        </LessonPage>
      </InClass>
    </SiteFrame>
  );
}
