import { FileQuestion } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { shortPath } from '../../core/workbench/files';
import { Button } from '../ui/button';
import { Waiting } from '../ui/waiting';
import { useWords } from '../words/use-words';
import { useAttemptContext } from '../attempt/context';
import styles from './editor.module.css';
import { noticeOf } from './notice';
import type { OpenFiles } from './open-files';
import { pictureAddress } from './sandbox-files';
import { isGone, type Tab } from './tab';

function Notice({ path, text, children }: { path: string; text: string; children?: ReactNode }): ReactNode {
  return (
    <div className={styles.notice} role="status" data-notice>
      <FileQuestion />
      <code>{shortPath(path)}</code>
      <p>{text}</p>
      {children}
    </div>
  );
}

/** In an `img`, an SVG runs no script and fetches nothing. */
function Picture({ path, hash }: { path: string; hash: string }): ReactNode {
  const { editor: words, editorNotice: notices } = useWords();
  const { id } = useAttemptContext().attempt.view;
  const [broken, setBroken] = useState(false);
  const [whole, setWhole] = useState(true);
  if (broken) return <Notice path={path} text={notices.brokenPicture} />;
  return (
    <>
      <div
        className={styles.picture}
        data-whole={whole}
        tabIndex={0}
        role="group"
        aria-label={shortPath(path)}
      >
        <img src={pictureAddress(id, path, hash)} alt={shortPath(path)} onError={() => setBroken(true)} />
      </div>
      <Button size="small" className={styles.zoom} onClick={() => setWhole(!whole)}>
        {whole ? words.actualSize : words.fit}
      </Button>
    </>
  );
}

/** A tab with nothing to edit: a picture, or the reason. */
export function NotText({ tab, files, reveal }: { tab: Tab; files: OpenFiles; reveal?: object }): ReactNode {
  const { editor: words, editorNotice: notices } = useWords();
  const host = useRef<HTMLDivElement>(null);
  const { id, path, found } = tab;
  useEffect(() => {
    if (reveal) host.current?.focus();
  }, [reveal]);

  return (
    <div ref={host} className={styles.other} tabIndex={-1}>
      {!found ? (
        <Waiting className={styles.notice} />
      ) : found.kind === 'picture' ? (
        <Picture key={found.hash} path={path} hash={found.hash} />
      ) : (
        <Notice path={path} text={noticeOf(notices, found)}>
          {isGone(tab) && tab.draft && (
            <Button size="small" onClick={() => void files.overrule(id, found)}>
              {words.restore}
            </Button>
          )}
        </Notice>
      )}
    </div>
  );
}
