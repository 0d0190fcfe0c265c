/** Words YAML's syntax errors for someone who does not know YAML. */
import { compact, uniqBy } from 'es-toolkit';
import { type Document, visit, type YAMLError } from 'yaml';
import { MAX_PROBLEMS, type Placed } from './problems';

const QUOTE_IT = 'Put text in quotes if it holds ": " or starts with a sign';
/** The parser raises these on many lines after the one where it lost its way. */
const ECHOES = [
  'BAD_INDENT',
  'BLOCK_AS_IMPLICIT_KEY',
  'MISSING_CHAR',
  'MULTILINE_IMPLICIT_KEY',
  'UNEXPECTED_TOKEN',
];
const TYPING_SLIPS: [RegExp, string][] = [
  [/^ *\t/, 'Indent with spaces, since YAML does not allow tabs.'],
  [/(^ *|:)\u00A0/, 'This line has a no-break space. Type a plain one in its place.'],
  [/^```/, 'Remove this Markdown fence, or indent it if it is part of a text.'],
  [/^ *[–—•] /, 'Start a list item with a plain hyphen.'],
  [/^[ -]*[a-z_]+(:[^\s/]|：)/, 'Follow a setting’s name with a plain colon and a space.'],
  [/^[ -]*[a-z_]+: +[“‘„«].*: /, 'YAML does not take curly quotes for quotes. Type straight ones.'],
];

function typingSlip(line = ''): string | undefined {
  return TYPING_SLIPS.find(([pattern]) => pattern.test(line))?.[1];
}

function explainSyntax({ code, message }: YAMLError, line = ''): string {
  switch (code) {
    case 'MULTIPLE_DOCS':
      return 'A lesson is one YAML document. Remove this "---", or indent it if it is part of a text.';
    case 'BLOCK_AS_IMPLICIT_KEY':
      return `${message}. ${QUOTE_IT}, and check the indentation of the next line.`;
    case 'MULTILINE_IMPLICIT_KEY':
      return 'This line is not a setting. Give it a name and ": ", or indent it if it is part of the text above.';
    case 'BAD_SCALAR_START':
    case 'TAG_RESOLVE_FAILED':
      return `${message}. ${QUOTE_IT}.`;
    default:
      if (/^[ -]*[a-z_]+: +(['"]|\{\{)/.test(line) && code === 'UNEXPECTED_TOKEN')
        return `${message}. Put the whole text in single quotes, and double each ' inside it.`;
      return /^[ -]*\w+:/.test(line) && ECHOES.includes(code)
        ? `${message}. Check this line’s indentation, and the end of the line above.`
        : `${message}.`;
  }
}

/** A quote that is never closed is an error at the end of the file, and a slip where it opens. */
function offsetOf({ pos, message }: YAMLError, document: Document): number {
  let offset = pos[0];
  if (/^Missing closing .quote/.test(message)) {
    visit(document, {
      Scalar(_, { range }) {
        if (range?.[1] === pos[0]) offset = range[0];
      },
    });
  }
  return offset;
}

export function syntaxProblems(
  document: Document,
  text: string,
  at: (offset: number, message: string) => Placed,
): Placed[] {
  const lines = text.split('\n');
  const errors = [...document.errors, ...document.warnings].slice(0, 10 * MAX_PROBLEMS);
  const placed = errors.map((error, index): Placed | undefined => {
    const place = at(offsetOf(error, document), '');
    const { line } = place;
    const slip = typingSlip(lines[line - 1]);
    if (slip) return { ...place, message: slip };
    // A line that is not seen as a setting runs on from the one above, where the error then is.
    const below = error.code === 'BLOCK_AS_IMPLICIT_KEY' && typingSlip(lines[line]);
    if (below) return { ...place, line: line + 1, column: 1, message: below };
    const holdsColon = error.code === 'BLOCK_AS_IMPLICIT_KEY' && /: .*:( |$)/.test(lines[line - 1] ?? '');
    const isAfterText = error.code === 'UNEXPECTED_TOKEN' && /: +(['"]|\{\{)/.test(lines[line - 1] ?? '');
    if (index > 0 && ECHOES.includes(error.code) && !holdsColon && !isAfterText) return undefined;
    return { ...place, message: explainSyntax(error, lines[line - 1]) };
  });
  // One slip of syntax sets off several errors on its line, and the first is the cause.
  return uniqBy(compact(placed), ({ line }) => line).slice(0, MAX_PROBLEMS);
}
