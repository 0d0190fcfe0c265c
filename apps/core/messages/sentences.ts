import { ADMISSION } from './admission.phrases';
import { ADVICE, WAITS } from './checker.phrases';
import { CLASSES } from './class.phrases';
import { CONTAINMENT } from './containment.phrases';
import { phrasebook, type Translate } from './phrasebook';
import { OUTAGES } from './recovery.phrases';
import { PROBLEMS } from './request.phrases';
import { RULES } from './rules.phrases';
import { FAILURES, NOTICES, STAGES } from './sandbox.phrases';
import { STORAGE } from './storage.phrases';
import { DATA_PROBLEMS, FILE_PROBLEMS, SOLUTION_PROBLEMS, VIEW_PROBLEMS } from './workbench.phrases';

const line: Translate = phrasebook(
  {
    ...STAGES,
    ...ADMISSION,
    ...NOTICES,
    ...FAILURES,
    ...CONTAINMENT,
    ...WAITS,
    ...OUTAGES,
    ...ADVICE,
    ...PROBLEMS,
    ...FILE_PROBLEMS,
    ...VIEW_PROBLEMS,
    ...SOLUTION_PROBLEMS,
    ...DATA_PROBLEMS,
    ...STORAGE,
    ...CLASSES,
    ...RULES,
  },
  { sentence: (language, text) => line(language, text) },
);

/** A stage, a notice, a refusal or a diagnostic. Any lines after the first are a program's output. */
export const messageIn: Translate = (language, text) => text.replace(/^.+/, (first) => line(language, first));
