'use client';

import { Cloud, CloudOff, Folder, Package, SquareTerminal, Timer, WifiOff, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LessonView } from '../../core/views';
import { useWords } from '../words/use-words';
import styles from './sandbox-contents.module.css';

export function SandboxContents({ sandbox }: Pick<LessonView, 'sandbox'>): ReactNode {
  const words = useWords().lesson;
  return (
    <section className={styles.contents}>
      <h2 className="eyebrow">{words.holds}</h2>
      <ul>
        <li>
          <SquareTerminal />
          {words.engines[sandbox.engine]}
        </li>
        {sandbox.clouds.includes('aws') && (
          <li>
            <Cloud />
            {words.aws}
          </li>
        )}
        {sandbox.clouds.includes('azure') && (
          <li>
            <Cloud />
            <span>
              <strong>{words.azure.standIn}</strong> {words.azure.text}
            </span>
          </li>
        )}
        {sandbox.clouds.length === 0 && (
          <li>
            <CloudOff />
            {words.noCloud}
          </li>
        )}
        {sandbox.image && (
          <li>
            <Package />
            <span>
              {words.image} <code>{sandbox.image}</code>
            </span>
          </li>
        )}
        <li>
          <Wrench />
          {words.tools}
        </li>
        <li>
          <WifiOff />
          {words.offline}
        </li>
        <li>
          <Folder />
          <span>
            {words.project} <code>{sandbox.project}</code>
          </span>
        </li>
        <li>
          <Timer />
          {sandbox.idleMinutes < 1
            ? words.expiry.seconds({ count: Math.round(sandbox.idleMinutes * 60) })
            : words.expiry.minutes({ count: Math.round(sandbox.idleMinutes) })}
        </li>
      </ul>
    </section>
  );
}
