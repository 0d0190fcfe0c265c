import { z } from 'zod';
import { SCRATCH } from '../sandbox-paths';

export const KEEPER_SOCKET = `${SCRATCH}/keeper.sock`;
export const KEEPER_SETTINGS = `${SCRATCH}/keeper.json`;
/** The first line that the keeper prints, once a prompt is up. Any other line says what went wrong. */
export const KEEPER_READY = 'ready';

export const shellSettingsSchema = z.object({ cwd: z.string(), env: z.record(z.string(), z.string()) });
export type ShellSettings = z.infer<typeof shellSettingsSchema>;
