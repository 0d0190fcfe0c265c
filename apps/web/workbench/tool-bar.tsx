import { Columns3, FileCode, Footprints, Lock, Maximize2, Minimize2, Workflow, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/button';
import { useWords } from '../words/use-words';
import { useAttemptContext } from '../attempt/context';
import styles from './tools.module.css';
import { type ToolChoice, TOOLS } from './use-tool-choice';

const ICONS = { editor: FileCode, graph: Workflow, comparison: Columns3, calls: Footprints };

interface Props {
  choice: ToolChoice;
  enlarged: boolean;
  onResize: () => void;
}

export function ToolBar({ choice: { shown, show }, enlarged, onResize }: Props): ReactNode {
  const words = useWords().tool;
  const { attempt, drafts } = useAttemptContext();
  const resize = enlarged ? words.shrink : words.enlarge;
  return (
    <div className={styles.bar} role="group" aria-label={words.tools}>
      {TOOLS.map((tool) => {
        const Icon = tool in attempt.view.heldViews ? Lock : ICONS[tool];
        return (
          <button
            key={tool}
            type="button"
            id={`show-${tool}`}
            className={styles.tool}
            title={words[tool]}
            aria-expanded={tool === shown}
            onClick={() => show(tool === shown ? undefined : tool)}
          >
            <Icon />
            <span>{words[tool]}</span>
            {tool === 'editor' && Object.keys(drafts).length > 0 && (
              <i className={styles.unsaved} role="img" aria-label={words.unsaved} title={words.unsaved} />
            )}
          </button>
        );
      })}
      {shown && (
        <div className={styles.sizing}>
          <IconButton icon={enlarged ? Minimize2 : Maximize2} label={resize} onClick={onResize} />
          <IconButton
            icon={X}
            label={words.close}
            onClick={() => {
              document.getElementById(`show-${shown}`)?.focus();
              show(undefined);
            }}
          />
        </div>
      )}
    </div>
  );
}
