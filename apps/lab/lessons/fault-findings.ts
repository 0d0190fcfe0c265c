/** What is wrong with a lesson's faults, beyond their shape. A mistyped one would otherwise just never happen. */
import { escapeRegExp } from 'es-toolkit';
import { type Condition, flatten } from '../../core/checks/conditions';
import { KINDS } from '../../core/checks/leaves';
import { isAzureCall } from '../../core/fields/azure-calls';
import type { Path } from '../../core/fields/facts';
import { given } from '../../core/fields/fields';
import { didYouMean } from '../../core/fields/suggest';
import type { Fault } from '../../core/lesson/faults';
import { type Finding, UNREADABLE } from '../../core/lesson/findings';
import type { Lesson } from '../../core/lesson/schema';
import { stackOf } from '../../core/stacks/stacks';
import table from './aws-calls.json' with { type: 'json' };

/** tests/declared-faults.test.ts makes the table from the emulators' own models. */
const OPERATIONS = new Map(
  Object.entries({ ...table.operations, azure: { writes: 'create update delete', reads: 'read' } }),
);
const SERVICES = new Map(Object.entries(table.services));

const ADDRESS = /^(module\..+\.)?(data\.)?(aws|azurerm)_\w+\.[\w*-]+(\[.*])?$/;
const NOT_A_NAME = 'The cloud never sees a Terraform address. Give the name, id or ARN that the call gives.';

/** Not by a regular expression with several `.*`, which can take very long. */
function fits(operation: string, pattern: string): boolean {
  const [first = '', ...rest] = pattern.split('*').map(escapeRegExp);
  const last = rest.pop();
  const middle = rest.map((part, at) => `(?=(.*?${part}))\\${at + 1}`).join('');
  return new RegExp(`^${first}${middle}${last === undefined ? '' : `.*${last}`}$`).test(operation);
}

function whyUnknown(call: string, stack: string): string | undefined {
  const [service = '', operation = ''] = call.split(' ');
  const services = [...(SERVICES.get(stack) ?? OPERATIONS.keys()), 'azure'];
  if (!services.includes(service)) {
    const meant = service === 'az' ? 'azure' : service.replace(/^s3$/, 's3api');
    const hint = didYouMean(meant, services) || ` It has ${services.join(', ')}.`;
    return `The stack ${stack} has no service "${service}".${hint}`;
  }
  const known = Object.values(OPERATIONS.get(service) ?? {}).flatMap((names) => names.split(' '));
  if (known.some((name) => fits(name, operation))) return undefined;
  const hint = service === 'azure' ? ` It has ${known.join(', ')}.` : didYouMean(operation, known);
  return `${service} has no operation "${operation}".${hint}`;
}

function whyUnusable(condition: Condition, stack: string): string | undefined {
  const [other] = given(condition, Object.keys(KINDS)).filter((kind) => kind !== 'cloud');
  if (other) return `until is judged while a call waits, so it can read only cloud, and not ${other}.`;
  const call = condition.cloud?.call;
  if (!call || isAzureCall(call)) return undefined;
  if (call.startsWith('azure ')) return 'A read of Azure is an az command, such as az group list.';
  const [service = '', operation = ''] = call.split(' ');
  const isRead = OPERATIONS.get(service)?.reads.split(' ').includes(operation);
  return whyUnknown(call, stack) ?? (isRead ? undefined : `${call} may change the cloud. Use a read.`);
}

function findingsOf({ call, object, until }: Fault, path: Path, stack: string): Finding[] {
  const at = (setting: string, message: string | undefined): Finding[] =>
    message ? [{ path: [...path, setting], message }] : [];
  return [
    ...at('call', call === UNREADABLE ? undefined : whyUnknown(call, stack)),
    ...at('object', typeof object === 'string' && ADDRESS.test(object) ? NOT_A_NAME : undefined),
    ...(until ? flatten(until) : []).flatMap((condition) => at('until', whyUnusable(condition, stack))),
  ];
}

export function faultFindings(lesson: Lesson): Finding[] {
  const stack = stackOf(lesson.sandbox);
  return [lesson, ...lesson.steps].flatMap(({ faults = [] }, index) =>
    faults.flatMap((fault, at) =>
      findingsOf(fault, [...(index ? ['steps', index - 1] : []), 'faults', at], stack),
    ),
  );
}
