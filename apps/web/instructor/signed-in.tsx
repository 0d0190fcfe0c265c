'use client';

import { usePathname } from 'next/navigation';
import { createContext, type ReactNode, use } from 'react';
import type { Dashboard } from '../../core/classes/board';
import { call } from '../api/client';
import { Awaited } from '../ui/awaited';
import { Button } from '../ui/button';
import { Link } from '../ui/link';
import { useAction } from '../ui/use-action';
import { useReply } from '../ui/use-reply';
import { useWords } from '../words/use-words';
import { Frame } from './frame';
import styles from './frame.module.css';
import { SignIn } from './sign-in';

type LiveDashboard = Dashboard & { reload: () => void };

const DashboardContext = createContext<LiveDashboard | undefined>(undefined);

export function useDashboard(): LiveDashboard {
  const dashboard = use(DashboardContext);
  if (!dashboard) throw new Error('This belongs inside <SignedIn>.');
  return dashboard;
}

/** Shows the sign-in form in place of its children until it is not needed. The pages hold no data: the API guards that. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  const words = useWords().instructor;
  const reply = useReply('GET /instructor/classes', {});
  const { run, failure } = useAction();
  const atDashboard = usePathname() === '/instructor';
  const { value: dashboard, code, reload } = reply;
  if (!dashboard)
    return <Frame>{code === 'signed-out' ? <SignIn onDone={reload} /> : <Awaited reply={reply} />}</Frame>;
  const account = (
    <>
      <span className={styles.email}>{dashboard.email}</span>
      {!atDashboard && (
        <nav className={styles.tabs} aria-label={words.account}>
          <Link href="/instructor">{words.classes}</Link>
        </nav>
      )}
      <Button
        look="quiet"
        onClick={() =>
          run(() => call('POST /instructor/sign-out', {}).then(() => location.assign('/instructor')))
        }
      >
        {words.signIn.out}
      </Button>
    </>
  );
  return (
    <Frame account={account}>
      {failure}
      <DashboardContext value={{ ...dashboard, reload }}>{children}</DashboardContext>
    </Frame>
  );
}
