import type { Edit } from '../../core/workbench/files';
import type { Prisma, PrismaClient } from './generated/client';

function contentOf(edit: Edit): string {
  if (edit.job === 'delete') return '';
  return edit.job === 'save' ? edit.text : edit.to;
}

/** Edits are numbered within an attempt, and a snapshot's manifest names the last that its files hold. */
export class EditStore {
  constructor(private readonly db: PrismaClient) {}

  async add(attemptId: string, seq: number, edit: Edit): Promise<Prisma.PrismaPromise<unknown>[]> {
    const { job, path } = edit;
    const content = new TextEncoder().encode(contentOf(edit));
    const lastMove = await this.last({ attemptId, job: { not: 'save' } });
    return [
      // A text from before a rename may be another file's by now.
      this.db.edit.deleteMany({
        where: { attemptId, path, job: 'save', seq: job === 'save' ? { gt: lastMove } : { in: [] } },
      }),
      this.db.edit.createMany({ data: { attemptId, seq, job, path, content, bytes: content.length } }),
    ];
  }

  /** Oldest first. */
  async after(attemptId: string, seq: number = 0): Promise<(Edit & { seq: number })[]> {
    const rows = await this.db.edit.findMany({
      where: { attemptId, seq: { gt: seq } },
      orderBy: { seq: 'asc' },
    });
    return rows.map(({ seq, job, path, content }) => {
      // Unlike a TextDecoder, this keeps a BOM.
      const text = Buffer.from(content).toString();
      if (job === 'save') return { seq, job, path, text };
      return job === 'rename' ? { seq, job, path, to: text } : { seq, job: 'delete', path };
    });
  }

  /** 0 if there is none. */
  async last(where: Prisma.EditWhereInput): Promise<number> {
    return (await this.db.edit.aggregate({ where, _max: { seq: true } }))._max.seq ?? 0;
  }

  async size(attemptId: string): Promise<{ count: number; bytes: number }> {
    const { _count, _sum } = await this.db.edit.aggregate({
      where: { attemptId },
      _count: true,
      _sum: { bytes: true },
    });
    return { count: _count, bytes: _sum.bytes ?? 0 };
  }

  /** Those that a snapshot holds, or else all. */
  drop(attemptId: string, upTo?: number): Prisma.PrismaPromise<unknown> {
    return this.db.edit.deleteMany({ where: { attemptId, seq: { lte: upTo } } });
  }
}
