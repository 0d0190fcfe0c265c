/** `bin/provider` in the image knows these too. */
import { SCRATCH } from '../../core/sandbox-paths';

export const BROKER_TITLE = 'garden-provider-cache';
export const SCHEMAS = '/opt/tfgarden/schemas';
export const CACHE = `${SCRATCH}/provider-cache`;
export const BROKER_SOCKET = `${CACHE}/broker`;
/** The sockets of one broker's sessions and providers. */
export const SOCKETS = `${CACHE}/sockets`;
export const REPLIES = `${CACHE}/replies`;
export const JOURNAL = `${CACHE}/journal`;
