import { uniqBy } from 'es-toolkit';
import type { Freed } from '../lesson/schema';
import { clipText } from '../messages/message';
import { judgeAccess } from './access';
import { judgeActs, type TimedCommand } from './acts';
import { judgeAdditions } from './additions';
import { judgeAttributes } from './attributes';
import { type Finding, inOrder, MAX_FINDINGS } from './findings';
import { judgeBackends, judgeHiding } from './hiding';
import { judgeObjects, judgeProjects } from './objects';
import { judgeSecrets } from './secrets';
import type { Worlds } from './world';

const MAX_EVIDENCE = 2000;

/** All that the learner's world does and that the references do not, the likeliest cause first. */
export function judgeRules(worlds: Worlds, frees: Freed[], commands: TimedCommand[]): Finding[] {
  return told([
    ...judgeProjects(worlds),
    ...judgeObjects(worlds, frees, commands),
    ...judgeActs(worlds, frees, commands),
    ...judgeBackends(worlds, frees),
    ...judgeAttributes(worlds, frees),
    ...judgeAdditions(worlds, frees),
    ...judgeAccess(worlds, frees),
    ...judgeHiding(worlds, frees),
    ...judgeSecrets(worlds),
  ]);
}

export function told(findings: Finding[]): Finding[] {
  return uniqBy(inOrder(findings), ({ kind, evidence }) => JSON.stringify([kind, evidence]))
    .slice(0, MAX_FINDINGS)
    .map((finding) => ({ ...finding, evidence: clipText(finding.evidence, MAX_EVIDENCE) }));
}
