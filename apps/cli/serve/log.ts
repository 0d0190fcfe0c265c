import { Problem } from '../../core/problem';
import { captureConsole, logAsJson, logLine } from '../../lab/operations/log';
import { reviewSettings } from '../settings/review';
import type { ServeOptions } from '../settings/serve';

/** Comes before anything else that `serve` does. The log's first lines are what is amiss in the settings. */
export function openLog(options: ServeOptions): void {
  if (options.logFormat === 'json') {
    logAsJson();
    captureConsole();
  }
  const findings = reviewSettings(options, process.env);
  for (const { level, message } of findings)
    if (level === 'warning') logLine('warn', 'settings.warning', message);
  const problems = findings.filter(({ level }) => level === 'problem');
  if (problems.length > 0) throw new Problem(problems.map(({ message }) => message).join('\n'));
}
