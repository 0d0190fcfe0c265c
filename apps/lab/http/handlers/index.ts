import type { Routes } from '../../../core/api/routes';
import { SOCKETS_PER_SANDBOX } from '../../admission/limits';
import { SocketCount } from '../../admission/sockets';
import { InstructorSockets } from '../instructor-sockets';
import type { Handlers } from '../routing';
import type { Site } from '../site';
import { accountHandlers } from './account';
import { attemptHandlers } from './attempt';
import { dataHandlers } from './data';
import { helpHandlers } from './help';
import { lessonHandlers } from './lesson';
import { memberHandlers } from './member';
import { teachingHandlers } from './teaching';
import { workbenchHandlers } from './workbench';

export function handlersOf(site: Site): Handlers<Routes> {
  const sockets = new SocketCount(site.limits.sandboxesPerAddress * SOCKETS_PER_SANDBOX);
  const instructorSockets = new InstructorSockets(site);
  return {
    ...lessonHandlers(site),
    ...attemptHandlers(site, sockets),
    ...workbenchHandlers(site),
    ...dataHandlers(site),
    ...memberHandlers(site, sockets),
    ...accountHandlers(site),
    ...teachingHandlers(site, instructorSockets),
    ...helpHandlers(site, instructorSockets),
  };
}
