/** The ways from the public pages into a learner's classes. */
import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MembershipSummary } from '../../core/classes/member-views';
import { readerWords } from '../languages';
import { Link } from '../ui/link';
import { Note } from '../ui/note';
import { classPath, lessonPath } from '../site/paths';

export async function YourClasses({ classes }: { classes: MembershipSummary[] }): Promise<ReactNode> {
  const words = (await readerWords()).class;
  if (classes.length === 0) return null;
  return (
    <Note tone="good" icon={<Users />}>
      <b>{words.yours}</b>
      {classes.map(({ id, name }) => (
        <span key={id}>
          {' · '}
          <Link href={classPath(id)} dir="auto">
            {name}
          </Link>
        </span>
      ))}
    </Note>
  );
}

/** Or a member would do the lesson where their instructor cannot see it. */
export async function AlsoInClass({
  classes,
  slug,
}: {
  classes: MembershipSummary[];
  slug: string;
}): Promise<ReactNode> {
  const words = (await readerWords()).class;
  return classes
    .filter(({ state, lessons }) => state === 'open' && lessons.includes(slug))
    .map(({ id, name }) => (
      <Note key={id} tone="caution" icon={<Users />}>
        {words.elsewhere({ name })} <Link href={lessonPath(slug, id)}>{words.openThere}</Link>
      </Note>
    ));
}
