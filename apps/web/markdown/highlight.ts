import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import type { ReactNode } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import bash from 'refractor/bash';
import { refractor } from 'refractor/core';
import diff from 'refractor/diff';
import hcl from 'refractor/hcl';
import json from 'refractor/json';
import yaml from 'refractor/yaml';

for (const language of [bash, diff, hcl, json, yaml]) refractor.register(language);
refractor.alias({ hcl: ['terraform', 'tf'] });
refractor.languages.insertBefore('bash', 'function', {
  tool: { pattern: /(^|[\s;|&(])(?:terraform|tofu|aws|jq|dot)(?=\s|$)/, lookbehind: true, alias: 'function' },
});

export function highlight(code: string, language: string): ReactNode {
  if (!refractor.registered(language)) return code;
  return toJsxRuntime(refractor.highlight(code, language), { Fragment, jsx, jsxs }) as ReactNode;
}
