'use client';

import { usePathname } from 'next/navigation';
import { createContext, type ReactNode, use } from 'react';
import type { Desk } from '../../core/classes/board';
import { post } from '../api';
import { Awaited } from '../debrief/awaited';
import { Button } from '../ui/button';
import { Link } from '../ui/link';
import { useAction } from '../ui/use-action';
import { useReply } from '../ui/use-reply';
import { useWords } from '../words/use-words';
import { Frame } from './frame';
import styles from './frame.module.css';
import { INSTRUCTOR_API } from './paths';
import { SignIn } from './sign-in';

type LiveDesk = Desk & { reload: () => void };

const DeskContext = createContext<LiveDesk | undefined>(undefined);

export function useDesk(): LiveDesk {
  const desk = use(DeskContext);
  if (!desk) throw new Error('This belongs inside <SignedIn>.');
  return desk;
}

/** Shows the sign-in form in place of its children until it is not needed. The pages hold no data: the API guards that. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  const words = useWords().instructor;
  const reply = useReply<Desk>(`${INSTRUCTOR_API}/classes`);
  const { run, failure } = useAction();
  const atDesk = usePathname() === '/instructor';
  const { value: desk, code, reload } = reply;
  if (!desk)
    return <Frame>{code === 'signed-out' ? <SignIn onDone={reload} /> : <Awaited reply={reply} />}</Frame>;
  const account = (
    <>
      <span className={styles.email}>{desk.email}</span>
      {!atDesk && (
        <nav className={styles.tabs} aria-label={words.account}>
          <Link href="/instructor">{words.classes}</Link>
        </nav>
      )}
      <Button
        look="quiet"
        onClick={() =>
          run(() => post(`${INSTRUCTOR_API}/sign-out`).then(() => location.assign('/instructor')))
        }
      >
        {words.signIn.out}
      </Button>
    </>
  );
  return (
    <Frame account={account}>
      {failure}
      <DeskContext value={{ ...desk, reload }}>{children}</DeskContext>
    </Frame>
  );
}
