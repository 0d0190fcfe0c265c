import type { ElementContent, Root } from 'hast';
import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import type { ReactNode } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import bash from 'refractor/bash';
import { refractor } from 'refractor/core';
import diff from 'refractor/diff';
import hcl from 'refractor/hcl';
import json from 'refractor/json';
import yaml from 'refractor/yaml';
import { SKIP, visit } from 'unist-util-visit';
import { aroundHyphenated } from './unbroken';

for (const language of [bash, diff, hcl, json, yaml]) refractor.register(language);
refractor.alias({ hcl: ['terraform', 'tf'] });
refractor.languages.insertBefore('bash', 'function', {
  tool: { pattern: /(^|[\s;|&(])(?:terraform|tofu|aws|jq|dot)(?=\s|$)/, lookbehind: true, alias: 'function' },
});

function keepWordsWhole(tree: Root): void {
  visit(tree, 'text', ({ value }, index = 0, parent) => {
    const parts = aroundHyphenated(value).map((part, position): ElementContent => {
      const text = { type: 'text', value: part } as const;
      if (position % 2 === 0) return text;
      return { type: 'element', tagName: 'span', properties: { className: ['unbroken'] }, children: [text] };
    });
    parent?.children.splice(index, 1, ...parts);
    return [SKIP, index + parts.length];
  });
}

export function highlight(code: string, language: string): ReactNode {
  if (!refractor.registered(language)) return code;
  const tree = refractor.highlight(code, language);
  // The one language whose lines wrap.
  if (language === 'bash') keepWordsWhole(tree);
  return toJsxRuntime(tree, { Fragment, jsx, jsxs }) as ReactNode;
}
