import { ReportPage } from '../../../../../../instructor/report/report-page';
import { titled } from '../../../../../../site/route';

export const generateMetadata = titled((words) => words.instructor.tabs.report);

export default ReportPage;
