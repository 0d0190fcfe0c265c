import { existsSync } from 'node:fs';
import { access, constants, statfs } from 'node:fs/promises';
import { totalmem } from 'node:os';
import { dirname, resolve } from 'node:path';
import { messageOf, Problem } from '../../../core/problem';
import { BASE_STACK } from '../../../core/stacks/stacks';
import { ok, problem, warning, type Finding } from '../../host/findings';
import type { Engine } from './engine-client';
import { engineComplaint, type EngineInfo, hasContainerdStore, imageFolders } from './engine-traits';
import { stacksBuilt } from './image-builder';
import { packageRoot } from '../../host/installation';

const GB = 1e9;
const MEMORY = { least: 1.9 * GB, ample: 3.8 * GB };
const DATA_DISK = { least: 0.3 * GB, ample: 1 * GB };
/** Building the images holds their build stages too. */
const IMAGE_DISK = { least: 6 * GB, ample: 14 * GB };
const CONTAINERD_DISK = { least: 8 * GB, ample: 17 * GB };
/** The least above is the base stack's, and this is what each other stack adds. */
const STACK_DISK = { least: 5 * GB, ample: 5 * GB };

export async function checkEngine({ docker }: Pick<Engine, 'docker'>): Promise<Finding[]> {
  const info = (await docker.info()) as EngineInfo;
  const complaint = engineComplaint(info);
  if (complaint) return [problem(complaint)];
  const findings = [checkLimits(info), checkMemory(info.MemTotal)];
  const folders = imageFolders(info);
  if (folders.length === 0 || (await stacksBuilt({ docker, packageRoot })).includes(BASE_STACK))
    return findings;
  const need = hasContainerdStore(info) ? CONTAINERD_DISK : IMAGE_DISK;
  return [...findings, ...(await Promise.all(folders.map((folder) => checkImageDisk(folder, need))))];
}

/** Another stack is built while learners work, so it must not fill the disk under them. */
export async function checkStackDisk(info: EngineInfo): Promise<Finding[]> {
  return Promise.all(imageFolders(info).map((folder) => checkImageDisk(folder, STACK_DISK)));
}

function checkLimits(info: EngineInfo): Finding {
  const limits = { memory: info.MemoryLimit, CPU: info.CpuCfsQuota, process: info.PidsLimit };
  const missing = Object.entries(limits).flatMap(([name, enforced]) => (enforced ? [] : [name]));
  if (missing.length === 0) return ok('Docker enforces memory, CPU and process limits.');
  return problem(
    `Docker cannot enforce ${missing.join(' or ')} limits, so one learner could stall this machine. ` +
      'Enable the memory, cpu and pids cgroup controllers; rootless Docker needs cgroup v2 and ' +
      '`Delegate=cpu memory pids` in user@.service.',
  );
}

export function checkMemory(bytes: number = totalmem()): Finding {
  const fix =
    "Add memory, or raise Docker Desktop's share under Settings, Resources (on WSL, in .wslconfig).";
  return measure('memory for sandboxes', bytes, MEMORY, fix);
}

export async function checkDataDisk(dataDir: string): Promise<Finding> {
  const fix = 'Free some space, or choose another folder with --data.';
  return measure(`disk for the database in ${dataDir}`, await freeBytes(resolve(dataDir)), DATA_DISK, fix);
}

export async function checkImageDisk(folder: string, need = IMAGE_DISK): Promise<Finding> {
  const fix = 'Free some space; `docker system df` shows what Docker holds.';
  return measure(`disk to build the images in ${folder}`, await freeBytes(folder), need, fix);
}

export async function assertWritable(dataDir: string): Promise<void> {
  try {
    await access(`${nearestExisting(dataDir)}/`, constants.W_OK);
  } catch (error) {
    throw new Problem(`Cannot keep data in ${dataDir} (${messageOf(error)}). Choose a folder with --data.`);
  }
}

function nearestExisting(folder: string): string {
  return existsSync(folder) ? folder : nearestExisting(dirname(folder));
}

async function freeBytes(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(nearestExisting(folder));
  return bavail * bsize;
}

function measure(what: string, bytes: number, need: { least: number; ample: number }, fix: string): Finding {
  const size = (count: number): string => `${(count / GB).toFixed(1)} GB`;
  if (bytes < need.least)
    return problem(`Too little ${what}: ${size(bytes)} of the ${size(need.least)} needed. ${fix}`);
  if (bytes < need.ample)
    return warning(`Little ${what}: ${size(bytes)} of the ${size(need.ample)} advised. ${fix}`);
  return ok(`Enough ${what}: ${size(bytes)}.`);
}
