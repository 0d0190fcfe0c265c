import { execFile } from 'node:child_process';
import { PROGRAM } from './server';

export function tfgarden(
  args: string[],
  options: { dataDir: string; cwd?: string; env?: Record<string, string> },
) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    const env = { ...process.env, TFGARDEN_DATA: options.dataDir, ...options.env };
    execFile(
      process.execPath,
      [PROGRAM, ...args],
      { env, cwd: options.cwd, maxBuffer: Infinity },
      (error, stdout, stderr) => resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
}
