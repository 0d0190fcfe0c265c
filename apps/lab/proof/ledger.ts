import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Bundle } from '../../core/lesson/bundle';
import { hashOf } from '../shared/hash';
import { writeWhole } from '../host/durable';
import { identityOf, type SandboxDriver } from '../sandboxes/driver';
import type { LessonReport, ProofOptions } from './prove';

export type Scope = Pick<ProofOptions, 'step' | 'solutionsOnly' | 'quick'>;

interface Entry {
  key: string;
  report: LessonReport;
}

/** Questions, trials and verdicts are judged outside the images, by the built program in this folder. */
export async function digestOfProgram(folder: string): Promise<string> {
  const names = (await readdir(folder)).filter((name) => name.endsWith('.js')).sort();
  return hashOf(await Promise.all(names.map((name) => readFile(join(folder, name), 'utf8'))));
}

/** The latest proof of each lesson, with all that it rested on. Only a cache. */
export class ProofLedger {
  constructor(
    private readonly folder: string,
    private readonly driver: Pick<SandboxDriver, 'images' | 'identify'>,
    /** Stands for whatever else judges: the program and the containers' runtime. */
    private readonly judge: unknown,
  ) {}

  /** The report of a proof that still holds. */
  async recall(bundle: Bundle, scope: Scope): Promise<LessonReport | undefined> {
    const entry = await readFile(this.fileFor(bundle, scope), 'utf8')
      .then((text) => JSON.parse(text) as Entry)
      .catch(() => undefined);
    return entry?.key === (await this.keyOf(bundle)) ? { ...entry.report, unchanged: true } : undefined;
  }

  async record(bundle: Bundle, scope: Scope, report: LessonReport): Promise<void> {
    if (!report.proved) return this.forget(bundle);
    const file = this.fileFor(bundle, scope);
    const entry: Entry = { key: await this.keyOf(bundle), report };
    await mkdir(this.folderFor(bundle), { recursive: true });
    await writeWhole(file, JSON.stringify(entry));
  }

  /** A run that failed casts doubt on every earlier proof of the lesson, whatever its scope. */
  forget(bundle: Bundle): Promise<void> {
    return rm(this.folderFor(bundle), { recursive: true, force: true });
  }

  private folderFor({ slug, lesson }: Bundle): string {
    return join(this.folder, hashOf([slug, lesson.sandbox.engine, lesson.sandbox.stack]));
  }

  private fileFor(bundle: Bundle, { step, solutionsOnly = false, quick = false }: Scope): string {
    return join(this.folderFor(bundle), hashOf([step, solutionsOnly, quick]));
  }

  private async keyOf(bundle: Bundle): Promise<string> {
    return hashOf([bundle, await identityOf(this.driver, bundle.lesson.sandbox), this.judge]);
  }
}
