import {
  ChevronDown,
  ChevronRight,
  File,
  FileImage,
  FilePlus,
  FileSymlink,
  Pencil,
  Trash2,
} from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { HOME, PROJECT } from '../../core/sandbox-paths';
import {
  type FileTree as Tree,
  folderOf,
  isWithin,
  nameOf,
  pictureType,
  shortPath,
  TREE_ROOTS,
} from '../../core/workbench/files';
import { useWords } from '../words/use-words';
import styles from './file-tree.module.css';
import type { Question } from './questions';
import { type Row, visibleRows } from './tree-rows';
import { IconButton } from '../ui/button';

interface Props {
  tree?: Tree;
  activePath?: string;
  onOpen: (path: string) => void;
  onAsk: (question: Question) => void;
}

function RowIcon({ row: { kind, path }, open }: { row: Row; open: boolean }): ReactNode {
  if (kind === 'folder') return open ? <ChevronDown /> : <ChevronRight />;
  if (kind === 'link') return <FileSymlink />;
  return pictureType(path) ? <FileImage /> : <File />;
}

export function FileTree({ tree, activePath, onOpen, onAsk }: Props): ReactNode {
  const words = useWords().editor;
  const list = useRef<HTMLUListElement>(null);
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  // A choice in the tree lasts until another file comes on show.
  const [picked, setPicked] = useState<{ path: string; during?: string }>();

  const leadsToActive = (folder: string): boolean =>
    activePath !== undefined &&
    isWithin(activePath, folder) &&
    !(folder === HOME && isWithin(activePath, PROJECT));
  const isOpen = (folder: string): boolean =>
    toggled[folder] ?? (folder === PROJECT || folder === '/tmp' || leadsToActive(folder));
  const rows = visibleRows(tree?.entries ?? [], isOpen);
  const chosenPath = picked && picked.during === activePath ? picked.path : activePath;
  const chosen = rows.find(({ path }) => path === chosenPath) ?? (rows[0] as Row);
  const isRoot = TREE_ROOTS.includes(chosen.path);

  function activate({ path, kind }: Row): void {
    if (kind === 'folder') setToggled({ ...toggled, [path]: !isOpen(path) });
    else onOpen(path);
  }

  function ask(kind: 'rename' | 'delete'): void {
    if (!isRoot) onAsk({ kind, path: chosen.path });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const at = rows.indexOf(chosen);
    const go = (index: number): void => (list.current?.children[index] as HTMLElement | undefined)?.focus();
    const isFolder = chosen.kind === 'folder';
    const expanded = isFolder && isOpen(chosen.path);
    const parent = rows.findLastIndex((row, index) => index < at && row.level < chosen.level);
    const keys: Record<string, () => void> = {
      ArrowDown: () => go(at + 1),
      ArrowUp: () => go(at - 1),
      Home: () => go(0),
      End: () => go(rows.length - 1),
      ArrowRight: () => (expanded ? go(at + 1) : isFolder && activate(chosen)),
      ArrowLeft: () => (expanded ? activate(chosen) : go(parent)),
      Enter: () => activate(chosen),
      ' ': () => activate(chosen),
      F2: () => ask('rename'),
      Delete: () => ask('delete'),
    };
    const action = keys[event.key];
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  }

  const folder = chosen.kind === 'folder' ? chosen.path : folderOf(chosen.path);
  const name = nameOf(chosen.path);
  return (
    <div className={styles.files}>
      <div className={styles.heading}>
        <span>{words.files}</span>
        <IconButton
          size="tiny"
          icon={FilePlus}
          label={words.questions.create.title}
          onClick={() => onAsk({ kind: 'create', path: folder })}
        />
        <IconButton
          size="tiny"
          icon={Pencil}
          label={words.questions.rename.title({ name })}
          disabled={isRoot}
          onClick={() => ask('rename')}
        />
        <IconButton
          size="tiny"
          icon={Trash2}
          label={words.deleteIt({ name })}
          disabled={isRoot}
          onClick={() => ask('delete')}
        />
      </div>
      <ul ref={list} className={styles.tree} role="tree" aria-label={words.files} onKeyDown={onKeyDown}>
        {rows.map((row) => (
          <li
            key={row.path}
            role="treeitem"
            aria-level={row.level}
            aria-selected={row === chosen}
            aria-expanded={row.kind === 'folder' ? isOpen(row.path) : undefined}
            tabIndex={row === chosen ? 0 : -1}
            title={shortPath(row.path)}
            style={{ paddingLeft: `${row.level * 0.65 - 0.3}rem` }}
            onFocus={() => setPicked({ path: row.path, during: activePath })}
            onClick={() => activate(row)}
          >
            <RowIcon row={row} open={isOpen(row.path)} />
            <span>
              {row.path === HOME ? words.home : row.level === 1 ? shortPath(row.path) : nameOf(row.path)}
            </span>
          </li>
        ))}
      </ul>
      {tree?.cut && <p className={styles.cut}>{words.cut}</p>}
    </div>
  );
}
