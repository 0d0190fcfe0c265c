import { findLessons, formatProblem, loadLesson } from '../../lab/lessons/load';

export function lint(names: string[], options: { json?: boolean; lessons?: string }): number {
  const loaded = findLessons(names, options.lessons).map(loadLesson);
  const results = loaded.map(({ slug, problems }) => ({ lesson: slug, problems }));
  if (options.json) console.log(JSON.stringify(results, null, 2));
  else
    for (const { slug, problems } of loaded)
      console.log(problems.map(formatProblem).join('\n') || `${slug}: no problems`);
  return loaded.some(({ problems }) => problems.length > 0) ? 1 : 0;
}
