import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { InClass } from '../../../site/in-class';
import { ownAttempt } from '../../../learner';
import { SPLIT_COOKIE, splitOf } from '../../../workbench/split';
import { Workbench } from '../../../workbench/workbench';
import { unlisted, type RouteProps } from '../../../site/route';

export async function generateMetadata({ params }: RouteProps<'id'>): Promise<Metadata> {
  const { lesson } = await ownAttempt((await params).id);
  return unlisted(lesson.title);
}

export default async function AttemptRoute({ params }: RouteProps<'id'>): Promise<ReactNode> {
  const attempt = await ownAttempt((await params).id);
  const split = splitOf((await cookies()).get(SPLIT_COOKIE)?.value);
  return (
    <InClass of={attempt.class}>
      <Workbench key={attempt.id} initial={attempt} split={split} />
    </InClass>
  );
}
