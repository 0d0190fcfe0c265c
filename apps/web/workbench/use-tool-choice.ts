import { useCallback, useState } from 'react';
import type { FilePlace } from '../attempt/context';

export const TOOLS = ['editor', 'graph', 'comparison'] as const;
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
  const [choice, setChoice] = useState<Pick<ToolChoice, 'shown' | 'opened'>>({ opened: [] });
  const [wanted, setWanted] = useState<FilePlace>();
  const show = useCallback((shown: Tool | undefined): void => {
    setChoice(({ opened }) => ({
      shown,
      opened: TOOLS.filter((tool) => tool === shown || opened.includes(tool)),
    }));
  }, []);
  const openFile = useCallback(
    (place: FilePlace): void => {
      setWanted({ ...place });
      show('editor');
    },
    [show],
  );
  return { ...choice, wanted, show, openFile };
}
