/** Which of a folder's files an engine reads, and how. */
import type { Engine } from '../lesson/schema';

export function isJson({ name }: { name: string }): boolean {
  return name.endsWith('.json');
}

export function isOverride({ name }: { name: string }): boolean {
  return /(^|_)override\.(tf|tofu)(\.json)?$/.test(name);
}

export function isModuleFile(name: string, engine: Engine): boolean {
  return (engine === 'opentofu' ? /^[^.].*\.(tf|tofu)(\.json)?$/ : /^[^.].*\.tf(\.json)?$/).test(name);
}

/** `main.tofu` takes the place of `main.tf`. */
export function unshadowed(names: string[]): string[] {
  return names.filter(
    (name) => !/\.tf(\.json)?$/.test(name) || !names.includes(name.replace(/\.tf(?=(\.json)?$)/, '.tofu')),
  );
}
