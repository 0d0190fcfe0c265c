/** A program of its own, so that an image keeps its schemas while the other guest programs change. */
import { bakeAll } from './bake';

await bakeAll(process.argv.slice(2));
