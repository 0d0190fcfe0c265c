'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useState } from 'react';
import { plainCode } from '../../core/classes/code';
import { MAX_MEMBER_NAME } from '../../core/classes/limits';
import type { Invitation } from '../../core/classes/member-views';
import { call } from '../api/client';
import { Field, type Typed } from '../ui/form';
import { Note } from '../ui/note';
import styles from '../ui/page.module.css';
import { useWords } from '../words/use-words';
import { ClassDates } from './class-dates';
import { classPath } from '../site/paths';
import { ActionForm } from '../ui/action-form';

const preview = (code: string): Promise<Invitation> => call('POST /join/preview', {}, { code });

function Remark({ children }: { children: string }): ReactNode {
  return (
    <Note tone="neutral" role="status">
      {children}
    </Note>
  );
}

export function WhatIsSeen(): ReactNode {
  const words = useWords().join;
  return (
    <section>
      <h2>{words.sees}</h2>
      <ul className={styles.points}>
        {Object.values(words.seen).map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
      <p className={styles.soft}>{words.unseen}</p>
    </section>
  );
}

export function CodePage({ typed, remark }: { typed?: string; remark?: string }): ReactNode {
  const words = useWords().join;
  const router = useRouter();
  const look = (code: string): Promise<void> =>
    preview(code).then(() => router.push(`/join/${plainCode(code)}`));
  return (
    <div className={styles.narrow}>
      <h1>{words.title}</h1>
      <ActionForm
        submit={words.next}
        remark={remark && <Remark>{remark}</Remark>}
        onSend={(field) => look(field('code'))}
      >
        <Field
          name="code"
          label={words.code}
          help={words.codeHelp}
          defaultValue={typed}
          required
          autoFocus
          autoComplete="off"
          autoCapitalize="characters"
          spellCheck={false}
        />
      </ActionForm>
    </div>
  );
}

export function JoinPage({ code }: { code: string }): ReactNode {
  const words = useWords().join;
  const router = useRouter();
  const [invitation, setInvitation] = useState<Invitation | Error>();
  useEffect(() => void preview(code).then(setInvitation, setInvitation), [code]);
  if (!invitation) return null;
  if (invitation instanceof Error) return <CodePage typed={code} remark={invitation.message} />;

  const { id, name, state, full, joinedAs } = invitation;
  async function join(field: Typed): Promise<void> {
    if (field('name') !== joinedAs) await call('POST /join', {}, { code, name: field('name') });
    router.push(classPath(id));
  }
  const remark = joinedAs ? words.again : state === 'closed' ? words.closed : full && words.full;
  return (
    <div className={styles.narrow}>
      <header>
        <p className="eyebrow">{words.title}</p>
        <h1 dir="auto">{name}</h1>
        {state !== 'closed' && <ClassDates {...invitation} />}
        {remark && <Remark>{remark}</Remark>}
      </header>
      {(joinedAs || state !== 'closed') && (
        <>
          <WhatIsSeen />
          <ActionForm submit={joinedAs ? words.next : words.join} size="large" onSend={join}>
            <Field
              name="name"
              label={words.name}
              help={words.nameHelp}
              defaultValue={joinedAs}
              required
              maxLength={MAX_MEMBER_NAME}
              autoComplete="name"
              dir="auto"
            />
          </ActionForm>
        </>
      )}
    </div>
  );
}
