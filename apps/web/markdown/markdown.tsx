import clsx from 'clsx';
import { type ComponentProps, memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components, type ExtraProps } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { CodeBlock } from './code-block';
import { highlight } from './highlight';
import styles from './markdown.module.css';
import { remarkAsides } from './remark-asides';

function Fence({ node }: ExtraProps): ReactNode {
  const element = node?.children[0];
  if (element?.type !== 'element') return null;
  const [text] = element.children;
  const code = text?.type === 'text' ? text.value.replace(/\n$/, '') : '';
  const language = String(element.properties.className ?? 'text').replace('language-', '');
  return (
    <CodeBlock code={code} language={language} runnable={element.data?.meta?.trim() === 'run'}>
      {highlight(code, language)}
    </CodeBlock>
  );
}

/** Opens in a new tab, so that the terminal stays. An unsafe address arrives here empty. */
function SafeLink({ href, children }: ComponentProps<'a'>): ReactNode {
  if (!href) return children;
  return (
    <a href={href} target={href.startsWith('#') ? undefined : '_blank'} rel="noreferrer">
      {children}
    </a>
  );
}

const components: Components = {
  pre: Fence,
  a: SafeLink,
  // A page fetches nothing from another host, so a picture is offered as a link.
  img: ({ src, alt }) => <SafeLink href={String(src ?? '')}>{alt || String(src)}</SafeLink>,
  // The page owns the higher levels.
  h1: 'h3',
  h2: 'h3',
  table: ({ children }) => (
    <div className={styles.table} tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

// One tilde is common in this trade: `~> 5.0`, `~/tf-garden`.
const plugins: ComponentProps<typeof ReactMarkdown>['remarkPlugins'] = [
  [remarkGfm, { singleTilde: false }],
  remarkAsides,
];

/** An author's text. HTML in it is shown as text. */
export const Markdown = memo(function Markdown({
  text,
  className,
}: {
  text: string;
  className?: string;
}): ReactNode {
  return (
    <div className={clsx(styles.prose, className)}>
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
});

export function InlineMarkdown({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown allowedElements={['a', 'code', 'em', 'strong']} unwrapDisallowed components={components}>
      {text}
    </ReactMarkdown>
  );
}
