'use client';

import { Languages } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { chooseLanguage } from '../../core/messages/choose-language';
import { Note } from '../ui/note';
import { languageName } from '../words/language-name';
import { useWords } from '../words/use-words';
import { type LessonLanguages, useChosenLanguage } from '../site/language-switch';
import { Dismiss } from '../ui/dismiss';

/** Says why the page is in two languages, if it is. */
export function LanguageNote({ lesson }: { lesson: LessonLanguages }): ReactNode {
  const { language: words, locale: language } = useWords();
  const chosen = useChosenLanguage(lesson);
  const [dismissed, setDismissed] = useState<string>();
  const lacks = (offered: string[]): boolean => !chooseLanguage(offered, [chosen]);
  if (dismissed === chosen || !(lacks(lesson.languages) || lacks([language]))) return null;

  const name = languageName(chosen, language);
  return (
    <Note
      tone="neutral"
      icon={<Languages />}
      role="status"
      action={<Dismiss onClick={() => setDismissed(chosen)} />}
    >
      <span suppressHydrationWarning>
        {lacks([language])
          ? words.interfaceLacks({ chosen: name })
          : words.lessonLacks({ chosen: name, shown: languageName(lesson.language, language) })}
      </span>
    </Note>
  );
}
