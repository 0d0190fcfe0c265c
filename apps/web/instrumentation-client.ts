import { config } from 'zod/v4/core';
import { tidyStorage } from './your-data/tidy-storage';

// Next runs this before any page's code. zod would otherwise try eval, which the pages' policy forbids.
config({ jitless: true });

void tidyStorage();
