import { BoardPage } from '../../../../../instructor/board/board-page';
import { titled } from '../../../../../site/route';

export const generateMetadata = titled((words) => words.instructor.tabs.board);

export default BoardPage;
