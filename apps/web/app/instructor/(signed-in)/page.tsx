import { ClassList } from '../../../instructor/class-list';
import { titled } from '../../../site/route';

export const generateMetadata = titled((words) => words.instructor.classes);

export default ClassList;
