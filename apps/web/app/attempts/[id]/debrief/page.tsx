import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import type { AttemptView } from '../../../../../core/views';
import { InClass } from '../../../../site/in-class';
import { DebriefPage } from '../../../../debrief/debrief-page';
import { readerWords } from '../../../../languages';
import { ownAttempt } from '../../../../learner';
import { SiteFrame } from '../../../../site/site-frame';
import { unlisted, type RouteProps } from '../../../../site/route';

async function finishedAttempt(id: string): Promise<AttemptView> {
  const attempt = await ownAttempt(id);
  return attempt.hasDebrief ? attempt : redirect(`/attempts/${attempt.id}`);
}

export async function generateMetadata({ params }: RouteProps<'id'>): Promise<Metadata> {
  const { lesson } = await finishedAttempt((await params).id);
  return unlisted(`${(await readerWords()).debrief.debrief} · ${lesson.title}`);
}

export default async function DebriefRoute({ params }: RouteProps<'id'>): Promise<ReactNode> {
  const { id, lesson, class: within } = await finishedAttempt((await params).id);
  return (
    <SiteFrame>
      <InClass of={within}>
        <DebriefPage key={id} attemptId={id} lesson={lesson} />
      </InClass>
    </SiteFrame>
  );
}
