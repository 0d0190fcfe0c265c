import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import { cache, type ReactNode } from 'react';
import type { LessonView } from '../../../../../../core/views';
import { InClass } from '../../../../../site/in-class';
import { classPath } from '../../../../../site/paths';
import { services, ownMembership } from '../../../../../learner';
import { LessonPage } from '../../../../../lesson/lesson-page';
import { SiteFrame } from '../../../../../site/site-frame';
import { MemberBar } from '../../../../../class/member-bar';
import { unlisted, type RouteProps } from '../../../../../site/route';

/** A member is sent to the class's page, which says why the lesson is not there. */
const classLesson = cache(
  async (id: string, slug: string): Promise<LessonView> =>
    (await (await services()).classLesson(id, slug)) ?? redirect(classPath((await ownMembership(id)).id)),
);

export async function generateMetadata({ params }: RouteProps<'class' | 'slug'>): Promise<Metadata> {
  const { class: id, slug } = await params;
  return unlisted((await classLesson(id, slug)).title);
}

export default async function ClassLessonRoute({ params }: RouteProps<'class' | 'slug'>): Promise<ReactNode> {
  const { class: id, slug } = await params;
  const lesson = await classLesson(id, slug);
  const { name, state, progress } = await ownMembership(id);
  return (
    <SiteFrame lesson={{ language: lesson.language, languages: lesson.languages }}>
      <InClass of={{ id, name, state }}>
        <LessonPage lesson={lesson} progress={progress} preparing={(await services()).preparing()}>
          <MemberBar classId={id} />
        </LessonPage>
      </InClass>
    </SiteFrame>
  );
}
