'use client';

import { Cloud, CloudOff, Folder, Package, SquareTerminal, Timer, WifiOff, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LessonView } from '../../core/views';
import { engineVersions, providerVersions, stackOf, STACKS } from '../../core/stacks/stacks';
import { useWords } from '../words/use-words';
import styles from './sandbox-contents.module.css';

function Item({ icon, children }: { icon: ReactNode; children: ReactNode }): ReactNode {
  return (
    <li>
      {icon}
      <span>{children}</span>
    </li>
  );
}

export function SandboxContents({ sandbox }: Pick<LessonView, 'sandbox'>): ReactNode {
  const words = useWords().lesson;
  const stack = stackOf(sandbox);
  const { emulator } = STACKS[stack];
  const provider = providerVersions(stack).get('hashicorp/aws')?.join(' / ') ?? '';
  return (
    <section className={styles.contents}>
      <h2 className="eyebrow">{words.holds}</h2>
      <ul>
        <Item icon={<SquareTerminal />}>{words.engines[sandbox.engine](engineVersions(stack))}</Item>
        {sandbox.clouds.includes('aws') && (
          <Item icon={<Cloud />}>
            {words.aws({ emulator: `${emulator.name} ${emulator.version}`, provider })}
          </Item>
        )}
        {sandbox.clouds.includes('azure') && (
          <Item icon={<Cloud />}>
            <strong>{words.azure.standIn}</strong> {words.azure.text}
          </Item>
        )}
        {sandbox.clouds.length === 0 && <Item icon={<CloudOff />}>{words.noCloud}</Item>}
        {sandbox.image && (
          <Item icon={<Package />}>
            {words.image} <code>{sandbox.image}</code>
          </Item>
        )}
        <Item icon={<Wrench />}>{words.tools}</Item>
        <Item icon={<WifiOff />}>{words.offline}</Item>
        <Item icon={<Folder />}>
          {words.project} <code>{sandbox.project}</code>
        </Item>
        <Item icon={<Timer />}>
          {sandbox.idleMinutes < 1
            ? words.expiry.seconds({ count: Math.round(sandbox.idleMinutes * 60) })
            : words.expiry.minutes({ count: Math.round(sandbox.idleMinutes) })}
        </Item>
      </ul>
    </section>
  );
}
