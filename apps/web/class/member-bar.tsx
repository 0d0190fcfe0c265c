'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useState } from 'react';
import type { MemberEvents } from '../../core/classes/member-views';
import { type ApiFailure, call, read } from '../api/client';
import { Row } from '../ui/form';
import { useAction } from '../ui/use-action';
import { watchSocket } from '../api/watch-socket';
import { leaveOnFarewell } from '../api/forget';
import { leaveClass } from '../api/leave-class';
import { HandButton, MessageNotes } from './class-notes';
import styles from './member-bar.module.css';

interface Props {
  classId: string;
  /** The page lists the messages itself. */
  handOnly?: boolean;
  /** They asked to go, and need not be told. */
  leaving?: boolean;
}

/** A member's hand and messages, outside an attempt. It keeps the page around it up to date. */
export function MemberBar({ classId, handOnly, leaving }: Props): ReactNode {
  const router = useRouter();
  const [events, setEvents] = useState<MemberEvents>();
  const { run, failure } = useAction();
  const [refused, setRefused] = useState(false);
  const { revision, removed = refused } = events ?? {};
  useEffect(
    () =>
      watchSocket(
        'SOCKET /classes/:class/events',
        { class: classId },
        {
          onView: setEvents,
          // A browser is not told why a socket was refused.
          onLost: () =>
            void read('GET /classes/:class', { class: classId }).catch(({ code }: ApiFailure) =>
              setRefused(code === 'not-found'),
            ),
        },
      ),
    [classId],
  );
  useEffect(() => {
    if (leaving) return;
    if (removed) leaveClass();
    // The first too, since the class may have changed before the socket opened.
    else if (revision) router.refresh();
  }, [revision, removed, leaving, router]);
  useEffect(() => leaveOnFarewell(), []);
  const params = { class: classId };
  return (
    <div className={styles.bar}>
      {events && !handOnly && (
        <MessageNotes
          messages={events.messages}
          onDismiss={(message) =>
            run(() => call('POST /classes/:class/dismiss-message', params, { message }))
          }
        />
      )}
      <Row>
        <HandButton
          raised={events?.handRaised ?? false}
          onChange={(raised) => run(() => call('POST /classes/:class/hand', params, { raised }))}
        />
      </Row>
      {failure}
    </div>
  );
}
