import { uniqBy } from 'es-toolkit';
import type { Severity } from '../../core/lesson/findings';

export const MAX_PROBLEMS = 200;

export interface Placed {
  line: number;
  column: number;
  message: string;
  severity: Severity;
}

export interface LessonProblem extends Placed {
  file: string;
}

export function atTop(message: string, severity: Severity = 'error'): Placed {
  return { line: 1, column: 1, message, severity };
}

export function isError({ severity }: Placed): boolean {
  return severity === 'error';
}

/** In the file's order. What an alias repeats is reported once. */
export function inFile(file: string, problems: Placed[]): LessonProblem[] {
  return uniqBy(problems, ({ line, column, message }) => `${line}:${column} ${message}`)
    .sort((a, b) => a.line - b.line || a.column - b.column)
    .map((problem) => ({ file, ...problem }));
}

/** One line, whatever the file's text puts into the message. */
export function formatProblem(problem: LessonProblem): string {
  const { file, line, column, message } = problem;
  const label = isError(problem) ? '' : 'warning: ';
  return `${file}:${line}:${column}: ${label}${message}`.replaceAll(/\p{Cc}/gu, ' ');
}
