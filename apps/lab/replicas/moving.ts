import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';

/** The refusal for what is between two replicas. Asked again, it reaches the new one. */
export const moving = (): Problem => new Problem(msg('server.moving'), 'unavailable', 2);
