import { ClassFrame } from '../../../../../instructor/class-frame';

export default ClassFrame;
