/** How one engine differs from another, by what it says of itself. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { attempt } from 'es-toolkit';

export interface EngineInfo {
  ID: string;
  /** Only Podman has one. */
  BuildahVersion?: string;
  /** Of its host. */
  Name?: string;
  OSType: string;
  Architecture?: string;
  /** These two are the engine's, which on macOS and Windows are not all of the machine's. */
  NCPU: number;
  MemTotal: number;
  DockerRootDir: string;
  DriverStatus?: [string, string][];
  SecurityOptions?: string[];
  Runtimes?: object;
  MemoryLimit: boolean;
  PidsLimit: boolean;
  CpuCfsQuota: boolean;
}

const BINFMT = '/proc/sys/fs/binfmt_misc';
/** How the header of an x86-64 program ends. */
const RUNS_AMD64 = /^enabled$[^]*^magic 7f454c46.*3e00$/m;
const CONTAINERD_FOLDER = '/var/lib/containerd';

/** Nothing can be seen from here of an engine in a virtual machine or on another host. */
const isLocal = ({ DockerRootDir }: EngineInfo): boolean => existsSync(DockerRootDir);

/** It keeps each layer both packed and unpacked. */
export function hasContainerdStore({ DriverStatus }: EngineInfo): boolean {
  return DriverStatus?.some(([, value]) => value === 'io.containerd.snapshotter.v1') ?? false;
}

export function isPodman({ BuildahVersion }: EngineInfo): boolean {
  return BuildahVersion !== undefined;
}

/** The same for as long as it has the same containers. Podman makes up a new id for every answer. */
export function identityOf(info: EngineInfo): string {
  return isPodman(info) ? `${info.Name}:${info.DockerRootDir}` : info.ID;
}

export function remapsUsers({ SecurityOptions }: EngineInfo): boolean {
  return SecurityOptions?.includes('name=userns') ?? false;
}

/** Those that this machine can measure. */
export function imageFolders(info: EngineInfo): string[] {
  if (!isLocal(info)) return [];
  const apart = hasContainerdStore(info) && existsSync(CONTAINERD_FOLDER);
  return apart ? [info.DockerRootDir, CONTAINERD_FOLDER] : [info.DockerRootDir];
}

export function needsEmulation({ Architecture }: EngineInfo): boolean {
  return !['x86_64', 'amd64'].includes(Architecture || 'amd64');
}

function emulatesAmd64(): boolean {
  const read = (name: string): string => attempt(() => readFileSync(`${BINFMT}/${name}`, 'utf8'))[1] ?? '';
  return (attempt(() => readdirSync(BINFMT))[1] ?? []).some((name) => RUNS_AMD64.test(read(name)));
}

/** Why it could run no sandbox, with the way out. */
export function engineComplaint(info: EngineInfo): string | undefined {
  if (info.OSType !== 'linux') return `Docker runs ${info.OSType} containers. Switch it to Linux containers.`;
  if (info.DockerRootDir.startsWith('/var/snap/'))
    return (
      'Docker from the snap cannot start a container that gives up its privileges, as every sandbox does. ' +
      'Run `snap remove docker`, and install docker.io or docker-ce.'
    );
  if (needsEmulation(info) && isLocal(info) && info.Name === hostname() && !emulatesAmd64())
    return (
      `This machine is ${info.Architecture}, and has no emulator for the sandboxes' x86-64 programs. ` +
      'Use an x86-64 host, or install a qemu-user-static newer than 7.2, under which Terraform can start no provider.'
    );
  return undefined;
}
