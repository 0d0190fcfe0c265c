import { attempt } from 'es-toolkit';
import type { BackendSettings } from '../../core/evidence/backend';
import { learnerText } from './learner-file';

interface BackendRecord {
  backend?: { config?: BackendSettings | null } | null;
}

/** Nothing for a record that is missing or spoilt, or that names no backend. */
export async function recordedBackend(folder: string): Promise<BackendSettings | undefined> {
  const file = await learnerText(folder, '.terraform/terraform.tfstate');
  if ('missing' in file) return undefined;
  const [, record] = attempt(() => JSON.parse(file.text) as BackendRecord | null);
  return record?.backend?.config ?? undefined;
}
