/** The pictures and the marked fences in a lesson's Markdown. */
import type { Code, Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';
import type { Finding } from '../../core/lesson/findings';
import { fenceFlags, fenceTarget, fenceWords } from '../../core/lesson/markdown';
import { likeliest } from '../../core/fields/suggest';
import type { Text } from '../../core/lesson/texts';
import { HOME } from '../../core/sandbox-paths';
import { messageOf } from '../../core/problem';
import { OutsideLesson } from './lesson-folder';
import type { Pictures } from './pictures';
import { MAX_PROBLEMS } from './problems';

type Remark = Pick<Finding, 'message' | 'severity'>;

/** Some Markdown takes the parser quadratic time. */
const MAX_LENGTH = 20_000;
const MAX_TOTAL_LENGTH = 200_000;
const TOO_LONG =
  'Texts with pictures or fence flags are over the limit of 20,000 characters each or 200,000 in all, so these are not read. Shorten this one.';
const TOO_DEEP = 'This Markdown nests too deeply to be read. Use fewer levels of quotes or lists.';
/** A picture, or a fence with more to it than a language and `run`. */
const WORTH_PARSING = /!\[|(```|~~~)(?![`~]|(?!run\b)\w*( run)?$)/m;
/** With a space in its path, Markdown takes this for plain text. */
const SPACED_PICTURE =
  /(?<!\\)(!\[[^\]\n]{0,500}\])\(([^[\]<>"\n]{1,300}\.(?:png|jpe?g|gif|webp|svg))( +"[^"\n]*")? *\)/gi;

const warning = (message: string): Remark => ({ message, severity: 'warning' });

function flagRemarks(word: string): Remark[] {
  if (word === 'run' || word.startsWith('file=')) return [];
  const [, name = word, path] = /^([^=:]*)[=:](.*)$/.exec(word) ?? [];
  const meant = ['filename', 'path', 'title'].includes(name) ? 'file' : likeliest(name, ['run', 'file']);
  const fix = meant
    ? `Did you mean "${meant === 'run' ? meant : `file=${path || 'PATH'}`}"?`
    : 'The flags are run and file=PATH.';
  return [warning(`Unknown fence flag "${word}". ${fix}`)];
}

function fenceRemarks({ lang, meta }: Code): Remark[] {
  if (lang === 'run' || lang?.startsWith('file='))
    return [warning(`Name the language first, such as "${lang === 'run' ? 'bash' : 'hcl'} ${lang}".`)];
  const { file } = fenceFlags(meta);
  if (file !== undefined && !fenceTarget(file)) {
    const message = `file=${file} must name a file under ${HOME}. Give its path from the project folder, such as file=main.tf.`;
    return [warning(message)];
  }
  // The first unknown word explains those after it, as in `file = main.tf`.
  return fenceWords(meta).flatMap(flagRemarks).slice(0, 1);
}

/** Learners would see it as it is written. */
function misspeltFacts({ path, value }: Text): Finding[] {
  const [quote, name] =
    /(?:\{\{ *(?:facts[.:]|Facts?\.|fact[: ]) *|(?<!\{)\{fact\.)(\w+) *\}+/.exec(value) ?? [];
  return quote
    ? [{ path, quote, ...warning(`${quote} quotes no fact. Did you mean {{fact.${name}}}?`) }]
    : [];
}

/** Gives a reader for the texts of one file, which adds their pictures to `pictures` on the way. */
export function markdownReader(pictures: Pictures): (text: Text) => Finding[] {
  let total = 0;
  return (text) => {
    const { path, value } = text;
    if (!WORTH_PARSING.test(value)) return misspeltFacts(text);
    if (value.length > MAX_LENGTH || total + value.length > MAX_TOTAL_LENGTH)
      return [{ path, ...warning(TOO_LONG) }];
    total += value.length;
    try {
      return [...misspeltFacts(text), ...nodeFindings(text, pictures)];
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return [{ path, ...warning(TOO_DEEP) }];
    }
  };
}

function spacedPictures({ path, value }: Pick<Text, 'path' | 'value'>, tree: Nodes): Finding[] {
  const prose: [number, number][] = [];
  visit(tree, 'text', ({ position }) => {
    prose.push([position?.start.offset ?? 0, position?.end.offset ?? 0]);
  });
  return [...value.matchAll(SPACED_PICTURE)]
    .flatMap(({ 0: quote, 1: label = '', 2: address = '', 3: title = '', index }): Finding[] => {
      const bracket = index + label.length;
      const isProse = prose.some(([start, end]) => start <= bracket && bracket < end);
      if (!isProse || !address.trim().includes(' ')) return [];
      const message = `This shows as text, since the picture’s path has a space. Write ${label}(<${address.trim()}>${title}), or give the file a name without spaces.`;
      return [{ path, quote, skip: value.slice(0, index).split(quote).length - 1, ...warning(message) }];
    })
    .slice(0, MAX_PROBLEMS);
}

function nodeFindings({ path, value }: Text, pictures: Pictures): Finding[] {
  const tree = fromMarkdown(value);
  const findings = spacedPictures({ path, value }, tree);
  const note = ({ position }: Nodes, remark: Remark): void => {
    if (findings.length >= MAX_PROBLEMS && remark.severity === 'warning') return;
    const start = position?.start.offset ?? 0;
    const [quote = ''] = value.slice(start, position?.end.offset).split('\n', 1);
    findings.push({ ...remark, path, quote, skip: value.slice(0, start).split(quote).length - 1 });
  };
  const addresses = new Map<string, string>();
  visit(tree, 'definition', ({ identifier, url }) => {
    if (!addresses.has(identifier)) addresses.set(identifier, url);
  });
  visit(tree, (node) => {
    if (node.type === 'code') for (const remark of fenceRemarks(node)) note(node, remark);
    if (node.type !== 'image' && node.type !== 'imageReference') return;
    try {
      pictures.add(node.type === 'image' ? node.url : (addresses.get(node.identifier) ?? ''));
    } catch (error) {
      note(node, {
        message: messageOf(error),
        severity: error instanceof OutsideLesson ? 'error' : 'warning',
      });
    }
  });
  return findings;
}
