import { Problem } from '../../core/problem';

/** An operator's image is missing, or was not built from ours. Unlike an outage, that lasts until they build it. */
export class UnfitImage extends Problem {
  /** `explain` is given the folder of the image's recipe, to name in its advice. */
  constructor(readonly explain: (recipe: string) => string) {
    super(explain('DIR'));
  }
}
