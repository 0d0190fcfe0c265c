import { FolderX, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AttemptView } from '../../core/views';
import { StartOver } from '../lesson/start-buttons';
import { useWords } from '../words/use-words';
import { Note } from '../ui/note';
import { Report } from './reports';

/** What a live preview tells the author in the workbench. */
export function AttemptNotes({ view: { preview, lesson } }: { view: AttemptView }): ReactNode {
  const { preview: words, locale } = useWords();
  if (!preview) return null;
  if (preview.removed) {
    return (
      <Note tone="caution" icon={<FolderX />} role="status">
        {words.removed({ slug: lesson.slug, folder: preview.folder })}
      </Note>
    );
  }
  return (
    <>
      {preview.lessons.map((report) => (
        <Report key={report.slug} report={report} />
      ))}
      {preview.outdated.length > 0 && (
        <Note
          tone="neutral"
          icon={<RefreshCw />}
          role="status"
          action={<StartOver slug={lesson.slug} size="small" />}
        >
          {words.outdated({
            parts: new Intl.ListFormat(locale === 'en' ? 'en-GB' : locale).format(
              preview.outdated.map((part) => words.parts[part]),
            ),
          })}
        </Note>
      )}
    </>
  );
}
