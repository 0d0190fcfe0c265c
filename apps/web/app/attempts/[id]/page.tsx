import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import { notFound } from 'next/navigation';
import { cache, type ReactNode } from 'react';
import { services } from '../../../../core/services';
import type { AttemptView } from '../../../../core/views';
import { InClass } from '../../../site/in-class';
import { readerLanguages } from '../../../languages';
import { learnerCookie } from '../../../learner';
import { SPLIT_COOKIE, splitOf } from '../../../workbench/split';
import { Workbench } from '../../../workbench/workbench';

interface Props {
  params: Promise<{ id: string }>;
}

const ownAttempt = cache(
  async (id: string): Promise<AttemptView> =>
    (await services().attempt(await learnerCookie(), id, await readerLanguages())) ?? notFound(),
);

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { lesson } = await ownAttempt((await params).id);
  return { title: lesson.title, robots: { index: false } };
}

export default async function AttemptRoute({ params }: Props): Promise<ReactNode> {
  const attempt = await ownAttempt((await params).id);
  const split = splitOf((await cookies()).get(SPLIT_COOKIE)?.value);
  return (
    <InClass of={attempt.class}>
      <Workbench key={attempt.id} initial={attempt} split={split} />
    </InClass>
  );
}
