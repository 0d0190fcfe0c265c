import { read } from './client';
import { leaveFor } from './forget';

/** For a member who is gone. Perhaps all their data went too, which only an answer of the server tells. */
export function leaveClass(): void {
  const leave = (): void => leaveFor('/join?gone');
  read('GET /learner', {}).then(leave, leave);
}
