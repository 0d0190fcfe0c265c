import { MemberDebrief } from '../../../../../../../instructor/report/member-debrief';
import { titled } from '../../../../../../../site/route';

export const generateMetadata = titled((words) => words.debrief.debrief);

export default MemberDebrief;
