'use client';

/** The parts of Markdown that depend on whose it is, and on where it is shown. */
import { type ComponentProps, createContext, type ReactNode, use } from 'react';
import { picturePath } from '../../core/lesson/markdown';
import type { LessonView } from '../../core/views';
import { Link } from '../ui/link';
import { useWords } from '../words/use-words';
import { RunContext } from './code-block';

type Source = Partial<Pick<LessonView, 'language' | 'pictures'>>;

const SourceContext = createContext<Source>({});

export function LessonTexts({ children, ...source }: Source & { children?: ReactNode }): ReactNode {
  return <SourceContext value={source}>{children}</SourceContext>;
}

export function Spoken({
  as: Tag,
  ...rest
}: {
  as: 'div' | 'span';
  className?: string;
  children: ReactNode;
}): ReactNode {
  return <Tag lang={use(SourceContext).language} {...rest} />;
}

/** For an aside that its author gave no title. */
export function AsideTitle(): ReactNode {
  return useWords().code.aside;
}

/** The workbench is never left, so that the terminal stays. An unsafe address arrives here empty. */
export function SafeLink({ href, children }: Pick<ComponentProps<'a'>, 'href' | 'children'>): ReactNode {
  const inWorkbench = use(RunContext) !== undefined;
  if (!href) return children;
  if (/^\/(?!\/)/.test(href) && !inWorkbench) {
    return <Link href={href}>{children}</Link>;
  }
  return (
    <a href={href} target={href.startsWith('#') ? undefined : '_blank'} rel="noreferrer">
      {children}
    </a>
  );
}

/** A page fetches nothing from another host, so any picture but the lesson's own is offered as a link. */
export function Picture({ src, alt, title }: { src: string; alt?: string; title?: string }): ReactNode {
  const { pictures = {} } = use(SourceContext);
  const path = picturePath(src);
  if (path === undefined || !Object.hasOwn(pictures, path))
    return <SafeLink href={src}>{alt || src}</SafeLink>;
  return <img src={pictures[path]} alt={alt} title={title} />;
}
