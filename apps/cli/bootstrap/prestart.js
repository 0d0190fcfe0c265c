// Windows' own shell cannot run the start script, so this is where a user of it is told what to do.
import { enter } from './enter.js';

enter(() => Promise.resolve({ main: () => Promise.resolve() }));
