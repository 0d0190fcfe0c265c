import { useState } from 'react';
import type { FilePlace } from '../attempt/context';

export const TOOLS = ['editor', 'graph', 'comparison', 'calls'] as const;
export type Tool = (typeof TOOLS)[number];

export interface ToolChoice {
  /** Without one, the terminal has the whole pane. */
  shown?: Tool;
  /** Those that have been shown, and so are loaded. */
  opened: Tool[];
  wanted?: FilePlace;
  show: (tool: Tool | undefined) => void;
  openFile: (place: FilePlace) => void;
}

export function useToolChoice(): ToolChoice {
  const [shown, show] = useState<Tool>();
  const [opened, setOpened] = useState<Tool[]>([]);
  const [wanted, setWanted] = useState<FilePlace>();
  if (shown && !opened.includes(shown)) setOpened([...opened, shown]);
  function openFile(place: FilePlace): void {
    setWanted({ ...place });
    show('editor');
  }
  return { shown, opened, wanted, show, openFile };
}
