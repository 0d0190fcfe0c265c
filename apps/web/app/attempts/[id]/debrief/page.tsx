import type { Metadata } from 'next';
import { notFound, redirect } from 'next/navigation';
import { cache, type ReactNode } from 'react';
import { services } from '../../../../../core/services';
import type { AttemptView } from '../../../../../core/views';
import { InClass } from '../../../../site/in-class';
import { DebriefPage } from '../../../../debrief/debrief-page';
import { readerLanguages, readerWords } from '../../../../languages';
import { learnerCookie } from '../../../../learner';
import { SiteFrame } from '../../../../site/site-frame';

interface Props {
  params: Promise<{ id: string }>;
}

const finishedAttempt = cache(async (id: string): Promise<AttemptView> => {
  const attempt =
    (await services().attempt(await learnerCookie(), id, await readerLanguages())) ?? notFound();
  return attempt.finished ? attempt : redirect(`/attempts/${attempt.id}`);
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { lesson } = await finishedAttempt((await params).id);
  return {
    title: `${(await readerWords()).debrief.debrief} · ${lesson.title}`,
    robots: { index: false },
  };
}

export default async function DebriefRoute({ params }: Props): Promise<ReactNode> {
  const { id, lesson, class: within } = await finishedAttempt((await params).id);
  return (
    <SiteFrame>
      <InClass of={within}>
        <DebriefPage key={id} attemptId={id} lesson={lesson} />
      </InClass>
    </SiteFrame>
  );
}
