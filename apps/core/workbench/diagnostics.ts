export const MAX_DIAGNOSTICS = 50;
export const MAX_SUMMARY = 1000;
export const MAX_DETAIL = 2000;

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** One of Terraform's own messages about the saved files. */
export interface Diagnostic<T = string> {
  severity: 'error' | 'warning';
  summary: T;
  detail: T;
  /** Absent when Terraform names no line, as for a cycle. The path is absolute, and the end is not included. */
  range?: { path: string; start: Position; end: Position };
}

export interface DiagnosticsView<T = string> {
  diagnostics: Diagnostic<T>[];
  /** The learner's Terraform is running, so this is the answer from before it began. Ask again. */
  busy: boolean;
}
