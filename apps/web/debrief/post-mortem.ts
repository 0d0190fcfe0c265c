import type { LessonView } from '../../core/views';
import type { Debrief, Moment, StepChanges, StepDebrief } from '../../core/workbench/debrief';
import type { Changes, FileChange, Hunk } from '../../core/workbench/solution';
import { PROJECT } from '../../core/sandbox-paths';
import type { Words } from '../words/words';
import { codeSpan, fenced, isOneLine, listItem, plain } from './markdown-text';
import { duration } from '../words/time';
import { captionOf, clockOf, figuresOf, periodOf, remarkOn, whyNoFix } from './wording';

export interface Report {
  lesson: LessonView;
  debrief: Debrief;
  yours?: StepChanges;
  reference?: StepChanges;
  words: Words;
  /** The site's, for links. */
  origin: string;
}

/** For a lesson's own Markdown, whose links to this site must work from a saved file. */
const linked = (markdown: string, origin: string): string =>
  markdown.trim().replaceAll('](/', `](${origin}/`);

function momentItem(moment: Moment, time: string, words: Words, origin: string): string {
  const caption = plain(captionOf(moment, words));
  if (moment.kind === 'command') {
    return isOneLine(moment.command)
      ? listItem(`${time}${codeSpan(moment.command)} (${caption})`)
      : listItem(`${time}(${caption})`, fenced(moment.command, 'bash'));
  }
  const details = moment.kind === 'hint' ? [moment.text] : moment.kind === 'damage' ? moment.messages : [];
  return listItem(`${time}**${caption}**`, ...details.map((text) => linked(text, origin)));
}

function hunkText({ oldStart, newStart, lines }: Hunk): string {
  const without = (sign: string): number => lines.filter((line) => !line.startsWith(sign)).length;
  return [`@@ -${oldStart},${without('+')} +${newStart},${without('-')} @@`, ...lines].join('\n');
}

function fileBlocks({ path, kind, hunks, mode, unshown }: FileChange, words: Words): string[] {
  const name = path.startsWith(`${PROJECT}/`) ? path.slice(PROJECT.length + 1) || './' : path;
  return [
    `${codeSpan(name)} (${words.fileDiff.file[kind]})`,
    mode ? words.fileDiff.mode({ before: mode.before, after: mode.after }) : '',
    unshown ? words.fileDiff.unshown[unshown] : '',
    hunks.length > 0 ? fenced(hunks.map(hunkText).join('\n'), 'diff') : '',
  ];
}

function changeBlocks(changes: Changes | undefined, words: Words): string[] {
  if (!changes) return [words.debrief.unavailable];
  return [
    ...changes.files.flatMap((file) => fileBlocks(file, words)),
    changes.more > 0 ? words.fileDiff.more({ count: changes.more }) : '',
    remarkOn(changes, words) ?? '',
  ];
}

function stepBlocks(step: StepDebrief, number: number, report: Report): string[] {
  const { debrief, yours, words, origin } = report;
  const clock = clockOf(debrief, words.locale);
  const noFix = whyNoFix(step, words);
  const items = step.moments.map((moment) =>
    momentItem(moment, moment.at ? `${plain(clock(moment.at))} ` : '', words, origin),
  );
  return [
    `## ${words.debrief.step({ number })} · ${plain(step.title)}`,
    `${words.debrief.outcome[step.outcome]} · ${duration(step.spentMs, words.locale)}`,
    ...(items.length > 0 ? [`### ${words.debrief.timeline}`, items.join('\n')] : []),
    `### ${words.debrief.yours}`,
    ...(noFix ? [noFix] : changeBlocks(yours?.[step.id], words)),
    ...(debrief.solutionsHidden ? [] : referenceBlocks(step, report)),
  ];
}

function referenceBlocks(step: StepDebrief, { reference, words, origin }: Report): string[] {
  return [
    `### ${words.solution.heading}`,
    ...(step.solution ? [fenced(step.solution, 'bash')] : []),
    ...changeBlocks(reference?.[step.id], words),
    ...(step.replies ?? []).map(
      ({ prompt, reply, choice }) =>
        `${linked(prompt, origin)}\n\n${words.solution.reply} ${choice ? reply : plain(reply)}`,
    ),
  ];
}

function closingBlocks({ lesson: { recap, reading, next }, words, origin }: Report): string[] {
  const section = (heading: string, items: string[]): string[] =>
    items.length > 0 ? [heading, items.map((item) => listItem(item.trim())).join('\n')] : [];
  const link = (title: string, url: string): string => `[${plain(title)}](<${new URL(url, origin).href}>)`;
  return [
    ...(recap.text ? [`## ${words.lesson.recap}`, linked(recap.text, origin)] : []),
    ...section(
      `### ${words.lesson.commands}`,
      recap.commands.map(({ command, purpose }) => `${codeSpan(command)} — ${linked(purpose, origin)}`),
    ),
    ...section(
      `### ${words.lesson.concepts}`,
      recap.concepts.map(({ name, text }) => `**${name}** — ${linked(text, origin)}`),
    ),
    ...section(
      `## ${words.lesson.reading}`,
      reading.map(({ title, url }) => link(title, url)),
    ),
    ...section(
      `## ${words.lesson.next}`,
      next.map(({ title, slug }) => link(title, `/lessons/${slug}`)),
    ),
  ];
}

/** The debrief as a Markdown document. What a learner typed or wrote is only ever in code. */
export function postMortem(report: Report): string {
  const { lesson, debrief, words } = report;
  const figures = figuresOf(debrief, words);
  const rows = [
    figures.map(({ label }) => label),
    figures.map(() => '---'),
    figures.map(({ value }) => value),
  ];
  const blocks = [
    `# ${words.debrief.postMortem({ title: plain(lesson.title) })}`,
    plain(lesson.summary.trim()),
    `## ${words.debrief.summary}`,
    periodOf(debrief, words),
    rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
    debrief.journal === 'whole' ? '' : words.debrief.journal[debrief.journal],
    ...debrief.steps.flatMap((step, index) => stepBlocks(step, index + 1, report)),
    ...closingBlocks(report),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
