import { ClassSettings } from '../../../../../../instructor/settings/settings-pages';
import { titled } from '../../../../../../site/route';

export const generateMetadata = titled((words) => words.instructor.tabs.settings);

export default ClassSettings;
