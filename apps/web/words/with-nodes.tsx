import { mapValues } from 'es-toolkit';
import { Fragment, type ReactNode } from 'react';

/** A message with elements for arguments, so that each language can put them where it needs them. */
export function withNodes<Name extends string>(
  say: (args: Record<Name, string>) => string,
  nodes: Record<Name, ReactNode>,
): ReactNode {
  return say(mapValues(nodes, (_, name) => `\0${name}\0`))
    .split('\0')
    .map((part, index) => <Fragment key={index}>{index % 2 ? nodes[part as Name] : part}</Fragment>);
}
