import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { nameOf, shortPath } from '../../core/workbench/files';
import { useWords } from '../words/use-words';
import styles from './editor.module.css';
import { isUnsaved, type Tab } from './tab';
import { IconButton } from '../ui/button';

interface Props {
  tabs: Tab[];
  activeId?: number;
  onChoose: (tab: Tab) => void;
  onClose: (tab: Tab) => void;
}

export function Tabs({ tabs, activeId, onChoose, onClose }: Props): ReactNode {
  const words = useWords().editor;
  const list = useRef<HTMLUListElement>(null);
  // The buttons beside the list come and go with the kind of file.
  useEffect(() => {
    const active = list.current?.querySelector('[data-active=true]');
    const observer = new ResizeObserver(() =>
      active?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    );
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, [activeId]);

  return (
    <ul ref={list} className={styles.tabs} aria-label={words.openFiles}>
      {tabs.map((tab) => {
        const hasNamesake = tabs.some((other) => other !== tab && nameOf(other.path) === nameOf(tab.path));
        const name = hasNamesake ? shortPath(tab.path) : nameOf(tab.path);
        return (
          <li key={tab.id} data-active={tab.id === activeId} data-unsaved={isUnsaved(tab)}>
            <button
              type="button"
              className={styles.tab}
              aria-current={tab.id === activeId}
              title={shortPath(tab.path)}
              onClick={() => onChoose(tab)}
            >
              {name}
              {isUnsaved(tab) && <span className="visually-hidden"> {words.unsavedMark}</span>}
            </button>
            <IconButton size="tiny" icon={X} label={words.closeIt({ name })} onClick={() => onClose(tab)} />
          </li>
        );
      })}
    </ul>
  );
}
