import { Timer } from 'lucide-react';
import type { ReactNode } from 'react';
import { EXTENSION_MINUTES } from '../../../core/classes/limits';
import { call } from '../../api/client';
import { useBrief } from '../../ui/use-brief';
import { Button } from '../../ui/button';
import page from '../../ui/page.module.css';
import { useAction } from '../../ui/use-action';
import { useWords } from '../../words/use-words';

const TOLD_MS = 6000;

/** For one member, or else for all. */
export function ExtendButton({ classId, member }: { classId: string; member?: string }): ReactNode {
  const { extend: words, noSandbox } = useWords().instructor;
  const { run, failure } = useAction();
  const [outcome, setOutcome] = useBrief<string>(TOLD_MS);
  async function extend(): Promise<void> {
    const { extended } = await call('POST /instructor/classes/:class/extend', { class: classId }, { member });
    setOutcome(extended === 0 ? noSandbox : member ? words.added : words.addedFor({ count: extended }));
  }
  return (
    <>
      <Button title={words.help} onClick={() => run(extend)}>
        <Timer />
        {(member ? words.one : words.all)({ minutes: EXTENSION_MINUTES })}
      </Button>
      <span role="status" className={page.soft}>
        {outcome}
      </span>
      {failure}
    </>
  );
}
