/** What keeps a root module to the engine, the cloud's provider and the account that it was written for. */
import { posix } from 'node:path';
import type { Block } from '../../../core/rules/world';
import { blocksIn, type SourceFile } from '../../hcl/module';

const PINS: Record<string, RegExp> = {
  required_version: /^required_version=/,
  'required_providers.version': /^required_providers\.(aws|azurerm)(\.version=|="|=.*\bversion"?[=:])/s,
  allowed_account_ids: /\b(allowed|forbidden)_account_ids=(?!null$)./s,
};

/** As one block, whose safeguards they are. */
export function pinsIn(root: string, files: SourceFile[]): Block {
  const blocks = files
    .flatMap((file) => blocksIn(file).map((block) => ({ ...block, file: file.name })))
    .filter(({ type }) => ['terraform', 'provider'].includes(type));
  const settings = blocks.flatMap((block) =>
    block.arguments.map(({ path, items }) => `${path}=${items.join()}`),
  );
  const { file = '', line } =
    blocks.find((block) => block.arguments.some(({ path }) => path.startsWith('required_'))) ?? {};
  return {
    at: posix.join(root, line ? `${file}:${line}` : file),
    arguments: {},
    ignores: [],
    safeguards: Object.keys(PINS).filter((name) => settings.some((setting) => PINS[name]?.test(setting))),
  };
}
