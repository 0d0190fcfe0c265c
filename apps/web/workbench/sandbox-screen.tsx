import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { QueueView, SandboxView } from '../../core/views';
import { WayOn } from '../site/way-on';
import { StartOverButton } from '../lesson/start-buttons';
import { useStart } from '../lesson/use-start';
import { useWords } from '../words/use-words';
import { Button } from '../ui/button';
import { Interlude } from '../ui/interlude';
import { Note } from '../ui/note';
import { Sprig } from '../ui/sprig';
import styles from './sandbox-screen.module.css';
import type { Attempt } from '../attempt/use-attempt';
import { DownloadButton } from '../your-data/download-button';

interface Props {
  attempt: Attempt;
  sandbox: Exclude<SandboxView, { state: 'ready' }>;
}

/** The first line says what failed. Any others are a program's output. */
function Problem({ text }: { text: string }): ReactNode {
  const [summary, ...output] = text.trim().split('\n');
  return (
    <Note tone="harm" role="alert" className={styles.problem}>
      {summary}
      {output.length > 0 && (
        <div className={styles.output} tabIndex={0}>
          <pre>{output.join('\n')}</pre>
        </div>
      )}
    </Note>
  );
}

function Position({ position }: QueueView): ReactNode {
  const words = useWords().queue;
  return (
    <>
      <p role="status" className={styles.position}>
        <span className={styles.label}>{words.position}</span> <b>{position}</b>{' '}
        <span>{words.ahead({ count: position - 1 })}</span>
      </p>
      <p className={styles.aside}>{words.stay}</p>
    </>
  );
}

/** Stands where the terminal would, while there is no sandbox. */
export function SandboxScreen({ attempt: { view, act, pending }, sandbox }: Props): ReactNode {
  const { sandbox: sandboxText, queue: queueText, site } = useWords();
  const { start, starting, error } = useStart(view.lesson.slug);
  const passed = view.steps.filter(({ state }) => state === 'passed').length;
  const common = {
    ...sandboxText[sandbox.state],
    heading: 'h2' as const,
    picture: <Sprig name={view.lesson.slug} steps={view.steps.length} passed={passed} />,
  };
  const catalog = <WayOn label={site.lessons} look="quiet" />;

  if (sandbox.state === 'starting' && sandbox.queue)
    return (
      <Interlude
        {...common}
        title={queueText.title}
        text={queueText.text}
        detail={<Position {...sandbox.queue} />}
      >
        <Button disabled={pending.includes('end')} onClick={() => act('end')}>
          {queueText.leave}
        </Button>
      </Interlude>
    );

  if (sandbox.state === 'starting') {
    const stage = (
      <Note tone="good" icon={<LoaderCircle className="spin" />} role="status">
        {sandbox.stage}
      </Note>
    );
    return (
      <Interlude {...common} detail={stage}>
        {catalog}
      </Interlude>
    );
  }

  const refusal = view.class?.refusal;
  if (refusal)
    return (
      <Interlude {...common} text={refusal}>
        <DownloadButton attemptId={view.id} />
        {catalog}
      </Interlude>
    );

  const problem = error ?? (sandbox.state === 'failed' ? sandbox.reason : undefined);
  const waiting = starting || pending.includes('resume');
  const reason = sandbox.state === 'failed' ? undefined : sandbox.reason;
  // Such as that the save fell short, which the usual text would contradict.
  const notice = sandbox.state === 'failed' ? undefined : view.notice;
  const title = reason && sandbox.state === 'ended' ? queueText.left : common.title;
  return (
    <Interlude
      {...common}
      title={title}
      text={notice ?? reason ?? common.text}
      detail={problem && <Problem text={problem} />}
    >
      <Button look="primary" disabled={waiting} onClick={() => act('resume')}>
        {sandbox.state === 'failed' ? site.retry : sandboxText.resume}
      </Button>
      <StartOverButton disabled={waiting} onConfirm={() => start({ fresh: true })} />
      {catalog}
    </Interlude>
  );
}
