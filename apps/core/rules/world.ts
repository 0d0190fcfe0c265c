/** A world is all that the rules see of a learner's work, or of a right answer's, at one moment. */
import type { Write } from '../evidence/trail';
import type { Json } from '../json';
import type { Text } from '../messages/message';

/** Stands in a value, or in part of one, for what is known only after an apply. It matches anything. */
export const UNKNOWN = '\uE000';
/** The type under which a root module's outputs are listed among the objects. */
export const OUTPUT = 'output';
/** The name, and the type, under which a root module's version constraints are listed among the blocks. */
export const PINS = 'terraform';

/** One state: a root module and a workspace. */
export interface Project {
  root: string;
  workspace: string;
  /** The workspace in which the learner's own commands run. */
  selected: boolean;
  /** Why it has no plan. Its objects are then as its state last recorded them. */
  failure?: Text;
}

export interface CloudObject {
  /** The `projectKey` of the state that holds it. */
  project: string;
  /** The key of its block in `World.blocks`. */
  block: string;
  address: string;
  type: string;
  /** The same at any address and in any state. None while it is yet to be made. */
  identity?: string;
  /** Without those that are null, empty, false or zero, which providers use for one another. */
  values: Record<string, Json>;
  /** The attributes that are sensitive, in whole or in part. */
  sensitive: string[];
}

export interface Block {
  /** Such as `main.tf:12`. */
  at: string;
  /** By name. `digest` changes with the expression, and with the locals and inputs that it reads. */
  arguments: Record<string, { at: string; digest: string }>;
  ignores: string[];
  /** Such as `prevent_destroy` or `validation`. */
  safeguards: string[];
}

/** Something in the learner's text. `kind` is what stays the same when files are renamed or split. */
export interface Sighting {
  kind: string;
  at: string;
  what: string;
  /** It has been applied, and not only written. */
  done?: boolean;
}

export interface World {
  projects: Project[];
  /** Refreshed against the cloud. */
  now: CloudObject[];
  /** With each project's pending plan laid over them. */
  planned: CloudObject[];
  /** What the pending plans destroy, or replace. */
  doomed: CloudObject[];
  blocks: Record<string, Block>;
  /** By root module: where `init` recorded that its state is. */
  backends: Record<string, Record<string, Json>>;
  /** Settings that switch off a lock, a refresh, the sight of tags, or the error for another project's missing output. */
  switches: Sighting[];
  secrets: { name: string; value: string }[];
  leaks: Sighting[];
  /** The writes since the baseline that removed, overwrote or reconfigured something older, or opened access by hand. */
  acts: Write[];
  /** What the learner has made outside any state in the whole lesson, and so may remove. */
  own: Write[];
  /** How many there are of each thing that went past its bound, and so was not all read. */
  overflows?: Record<string, number>;
}

/** The worlds that one verdict compares. */
export interface Worlds {
  learner: World;
  /** The learner's own, from before this work. It gives the values that must stay. */
  baseline: World;
  /** The lesson's at that same point, reached by its solutions. */
  start: World;
  /** After each right answer to the step. With `start`, they say which values must stay. */
  answers: World[];
  /** After the right answers to later steps, whose work may be done early. */
  later: World[];
}

export function projectKey({ root, workspace }: Pick<Project, 'root' | 'workspace'>): string {
  return workspace === 'default' ? root : `${root} (${workspace})`;
}

export function projectOf(world: World, key: string): Project | undefined {
  return world.projects.find((project) => projectKey(project) === key);
}

export function writes(world: World, object: CloudObject, attribute: string): boolean {
  return Object.hasOwn(world.blocks[object.block]?.arguments ?? {}, attribute);
}

/** It lives in the state or on the disk, and not in a cloud. */
export function isLogical({ type }: CloudObject): boolean {
  return /^(random|tls|time|null|local|terraform)_/.test(type);
}

/** Whether the starter code declares the object's attribute just as this right answer does. */
export function isAsDeclared(start: World, answer: World, object: CloudObject, attribute: string): boolean {
  const [before, after] = [start.blocks[object.block], answer.blocks[object.block]];
  return (
    Boolean(before && after) && before?.arguments[attribute]?.digest === after?.arguments[attribute]?.digest
  );
}
