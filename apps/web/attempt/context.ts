import { createContext, useContext } from 'react';
import type { Attempt } from './use-attempt';
import type { StepView } from '../../core/views';

export interface FilePlace {
  /** Absolute. */
  path: string;
  line?: number;
}

/** What the terminal, the guide and the tools share. */
export interface AttemptScope {
  attempt: Attempt;
  /** Brings up the editor there. */
  openFile: (place: FilePlace) => void;
  /** The editor's unsaved texts, by absolute path. */
  drafts: Record<string, string>;
  setDrafts: (drafts: Record<string, string>) => void;
}

export const AttemptContext = createContext<AttemptScope | undefined>(undefined);

export function useAttemptContext(): AttemptScope {
  const scope = useContext(AttemptContext);
  if (!scope) throw new Error('This belongs inside the workbench.');
  return scope;
}

/** A step of an attempt, and its place among the steps. */
export interface StepProps {
  attempt: Attempt;
  step: StepView;
  index: number;
}

/** A tool stays mounted once opened, even while there is no sandbox, and asks for nothing unless it is live. */
export interface ToolProps {
  /** It is on show, and the sandbox is ready. */
  live: boolean;
}
