/** Harmful: a value changed, or dropped. */
import { childrenOf } from '../../core/hcl/parser';
import { blocksOf, type Draft, insert, type Module, partOf, remove, replace } from './code';
import { literalOf, type Site, sitesOf, titleOf } from './sites';

const OPPOSITES = [
  ['true', 'false'],
  ['"Allow"', '"Deny"'],
  ['"Enabled"', '"Suspended"'],
  ['"ENABLED"', '"DISABLED"'],
  ['"enable"', '"disable"'],
  ['"tcp"', '"udp"'],
  ['"Tcp"', '"Udp"'],
  ['"Inbound"', '"Outbound"'],
  ['"S"', '"N"'],
  ['"SecureString"', '"String"'],
];
/** The provider takes only a few words here. */
const CHOICES = /^(type|(ip_)?protocol|region|location|algorithm|events|.*_(mode|type|class|permission))$/;
/** What the provider requires, or works out for itself if it is left out. */
const NEEDED =
  /^(name|bucket|key|role|type|value|content|filename|location|region|(assume_role_)?policy|hash_key|attribute|billing_mode|(ip_)?protocol|endpoint|events|algorithm|(byte_)?length|cidr_block|availability_zone|address_\w+|Statement|Effect|Action|Resource|Principal|Service|AWS|.*_(ids?|arn|name|port))$/;
/** Defaults that the code relies on without a word. */
const UNSET: Record<string, string[]> = {
  aws_cloudwatch_log_group: [
    'retention_in_days = 1',
    'skip_destroy = true',
    'log_group_class = "INFREQUENT_ACCESS"',
  ],
  aws_s3_bucket: ['force_destroy = true'],
  aws_s3_object: ['storage_class = "ONEZONE_IA"', 'cache_control = "max-age=31536000"'],
  aws_dynamodb_table: ['table_class = "STANDARD_INFREQUENT_ACCESS"'],
  aws_iam_role: ['max_session_duration = 43200'],
  aws_iam_policy: ['path = "/old/"'],
  aws_sns_topic: ['signature_version = 2'],
  aws_ssm_parameter: ['tier = "Advanced"'],
  aws_subnet: ['map_public_ip_on_launch = true'],
  aws_security_group: ['revoke_rules_on_delete = true'],
};

function otherNumber(name: string, number: number): number {
  // Only some periods of retention are allowed.
  if (/retention|days/.test(name)) return number === 1 ? 3 : 1;
  return name === 'from_port' && number > 0 ? number - 1 : number + 1;
}

function otherString(name: string, text: string): string | undefined {
  const [, network, bits] = /^"([\d.]+)\/(\d+)"$/.exec(text) ?? [];
  if (bits) return `"${network}/${Number(bits) >= 28 ? Number(bits) - 1 : Number(bits) + 1}"`;
  if (/^"\w\w-\w+-\d[a-f]"$/.test(text)) return text.replace(/."$/, text.endsWith('a"') ? 'b"' : 'a"');
  if (CHOICES.test(name) || /^"([A-Z_]+|\*|\w\w-\w+-\d)"$/.test(text)) return undefined;
  return text.replace(/(\\n)?"$/, '2$1"');
}

function otherValue({ path, value, block }: Site): string | undefined {
  if (!value) return undefined;
  const name = path.at(-1) ?? '';
  const { text } = value;
  const opposite = OPPOSITES.find((pair) => pair.includes(text))?.find((word) => word !== text);
  if (opposite) return opposite;
  const literal = literalOf(value)?.type;
  if (literal === 'numeric_lit') return String(otherNumber(name, Number(text)));
  if (literal === 'string_lit') return otherString(name, text);
  if (value.namedChildCount === 1 && childrenOf(value, 'template_expr').length > 0) {
    if (text.startsWith('"')) return otherString(name, text);
    // A line more would break a JSON document.
    return /^.*\n\s*[{[]/.test(text) ? undefined : text.replace(/\n([ \t]*)/, '\n$1exit\n$1');
  }
  const isText = block?.type !== 'output' && /^(name|key|value)$/.test(name);
  return isText && /^(var|local|each)\.[\w.]+$/.test(text) ? `"\${${text}}2"` : undefined;
}

/** A check that looks only at one end of a text, or one side of a number, lets the other through. */
function oppositeEnd({ path, value }: Site, other: string): string[] {
  const text = value?.text ?? '';
  if (literalOf(value)?.type === 'numeric_lit')
    return /retention|days/.test(path.at(-1) ?? '') && text !== '365' ? ['365'] : [];
  return other.endsWith('2"') && /^"[^"]/.test(text) && !/^"(arn:|[\d.]+\/|\w+:\w)/.test(text)
    ? [text.replace(/^"\/?/, '$&old-')]
    : [];
}

export function changed(module: Module): Draft[] {
  const given = sitesOf(module).flatMap((site): Draft[] => {
    const { file, value } = site;
    const other = otherValue(site);
    if (!other || !value) return [];
    return [other, ...oppositeEnd(site, other)].map((text, at) => ({
      kind: 'changed',
      title: `${titleOf(site)} is ${at === 0 ? 'changed' : 'altered'}`,
      edits: [replace(file, value, text)],
    }));
  });
  const unset = blocksOf(module, 'resource').flatMap(({ file, node, labels: [type = ''], address }) =>
    (UNSET[type] ?? [])
      .filter((line) => !partOf(node, line.replace(/ .*/, '')))
      .map((line): Draft => ({
        kind: 'changed',
        title: `${address} gets ${line}`,
        edits: insert(file, node, line),
      })),
  );
  return [...given, ...unset];
}

function canGo({ block, path, holder, value }: Site): boolean {
  if (holder.type === 'expression') return childrenOf(holder.parent ?? undefined, 'expression').length > 1;
  // Other code refers to a local, a variable or an output by its name.
  if (path.length === 1 && block?.type !== 'resource') return false;
  return !NEEDED.test(path.at(-1) ?? '') && !/^(false|null|""|\[\]|\{\})$/.test(value?.text ?? '');
}

export function dropped(module: Module): Draft[] {
  const values = sitesOf(module)
    .filter(canGo)
    .map((site): Draft => ({
      kind: 'dropped',
      title: `${site.holder.type === 'expression' ? 'an item in ' : ''}${titleOf(site)} is dropped`,
      edits: [remove(site.file, site.holder)],
    }));
  const outputs = (module.isRoot ? blocksOf(module, 'output') : []).map(({ file, node, address }): Draft => ({
    kind: 'dropped',
    title: `${address} is dropped`,
    edits: [remove(file, node)],
  }));
  return [...values, ...outputs];
}
