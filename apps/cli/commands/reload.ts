import { Problem } from '../../core/problem';
import { dataDirOf, runningServer } from '../../lab/host/installation';
import { serverControls } from '../control';

export async function reload({ data }: { data?: string }): Promise<number> {
  const dataDir = dataDirOf(data);
  const pid = runningServer(dataDir);
  if (!pid)
    throw new Problem(`No server is running on ${dataDir}. Start it, or name its folder with --data.`);
  console.error('Checking the lessons, and running the setups of those that changed');
  const all = await serverControls(dataDir, pid).reload();
  const changes = all.filter(({ change }) => change !== 'unchanged');
  for (const { slug, change, reasons = [], kept } of changes) {
    const outcome =
      change !== 'refused' ? change : `not published${kept ? '; the earlier version stays' : ''}`;
    console.log([`${slug}: ${outcome}`, ...reasons].join('\n').replaceAll('\n', '\n  '));
  }
  console.log(`Unchanged: ${all.length - changes.length}`);
  return changes.some(({ change }) => change === 'refused') ? 1 : 0;
}
