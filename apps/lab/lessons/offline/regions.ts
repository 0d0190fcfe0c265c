/** A `cloud` check that looks in one region, while the project builds in another. */
import { uniq } from 'es-toolkit';
import { flatten } from '../../../core/checks/conditions';
import { isAzureCall } from '../../../core/fields/azure-calls';
import type { Finding } from '../../../core/lesson/findings';
import type { Lesson } from '../../../core/lesson/schema';
import { find, type Module } from './module';

const DEFAULT_REGION = 'us-east-1';
/** These answer alike in every region. */
const GLOBAL_SERVICES = ['cloudfront', 'iam', 'organizations', 'route53', 's3api', 'sts'];

export function unnamedRegions({ guards, steps }: Lesson, modules: Module[]): Finding[] {
  const providers = modules.flatMap(({ ordinary }) => find(ordinary, 'provider', 'aws'));
  const regions = uniq(providers.map(({ children }) => find(children, 'region')[0]?.text ?? DEFAULT_REGION));
  // A reference, such as `var.region`, may be any.
  const mayBeDefault = (region: string): boolean => region === DEFAULT_REGION || !/^[a-z-]+-\d$/.test(region);
  if (regions.length === 0 || regions.some(mayBeDefault)) return [];
  const placed = [
    ...guards.map((guard, at) => ({ path: ['guards', at], conditions: [guard] })),
    ...steps.flatMap(({ checks }, step) =>
      checks.map((check, at) => ({
        path: ['steps', step, 'checks', at],
        conditions: [check, ...(check.trial?.checks ?? [])],
      })),
    ),
  ];
  return placed.flatMap(({ path, conditions }): Finding[] => {
    const astray = conditions
      .flatMap(flatten)
      .flatMap(({ cloud }) => (cloud?.call && !cloud.region ? cloud.call : []))
      .find((call) => !isAzureCall(call) && !GLOBAL_SERVICES.includes(call.split(' ')[0] ?? ''));
    if (!astray) return [];
    const message = `${astray} looks in ${DEFAULT_REGION}, but the project uses ${regions.join(' and ')}. Give it a region.`;
    return [{ path, message, severity: 'warning' }];
  });
}
