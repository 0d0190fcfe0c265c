import { NewClass } from '../../../../instructor/settings/settings-pages';
import { titled } from '../../../../site/route';

export const generateMetadata = titled((words) => words.instructor.list.new);

export default NewClass;
