import { mapValues } from 'es-toolkit';
import type { Bundle } from '../../core/lesson/bundle';
import type { Engine } from '../../core/lesson/schema';

const ALIASES: Record<Engine, string> = {
  opentofu: 'terraform() { tofu "$@"; }; export -f terraform; ',
  terraform: 'tofu() { terraform "$@"; }; export -f tofu; ',
};

/** The lesson as someone would play it who types this engine's name wherever it gives the other's. */
export function underEngine(bundle: Bundle, engine: Engine | undefined): Bundle {
  if (!engine) return bundle;
  return {
    ...bundle,
    lesson: { ...bundle.lesson, sandbox: { ...bundle.lesson.sandbox, engine } },
    // On the first line, so that bash's line numbers stay the author's.
    scripts: mapValues(bundle.scripts, (script) => scriptUnder(engine, script)),
  };
}

export function scriptUnder(engine: Engine | undefined, script: string): string {
  return engine ? ALIASES[engine] + script : script;
}
