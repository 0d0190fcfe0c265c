/** What `serve` and `doctor` find when they look over the host and the settings. */
import { Problem } from '../../core/problem';

export interface Finding {
  level: 'ok' | 'warning' | 'problem';
  message: string;
}

export const ok = (message: string): Finding => ({ level: 'ok', message });
export const warning = (message: string): Finding => ({ level: 'warning', message });
export const problem = (message: string): Finding => ({ level: 'problem', message });

export function assertNoProblem(findings: Finding[], onWarning: (message: string) => void): void {
  for (const { level, message } of findings) if (level === 'warning') onWarning(message);
  const problems = findings.filter(({ level }) => level === 'problem');
  if (problems.length > 0) throw new Problem(problems.map(({ message }) => message).join('\n'));
}
