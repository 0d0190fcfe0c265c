'use client';

import { createContext, type ReactNode, use } from 'react';
import type { ClassState } from '../../core/classes/member-views';

interface Within {
  id: string;
  name: string;
  /** Where the page knows it. */
  state?: ClassState;
}

const ClassContext = createContext<Within | undefined>(undefined);

/** Keeps what starts an attempt, and the ways back and on, inside a class. */
export function InClass({ of, children }: { of?: Within; children: ReactNode }): ReactNode {
  return <ClassContext value={of}>{children}</ClassContext>;
}

export function useClass(): Within | undefined {
  return use(ClassContext);
}
