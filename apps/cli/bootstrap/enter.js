// Loaded before Node's version is known, so it keeps to old syntax.
import { nodeComplaint } from '../../lab/host/node-version.js';

/**
 * @param {() => Promise<{ main: (args: string[]) => Promise<void> }>} load
 * @param {number} [firstArgument] Where in `process.argv` the user's arguments begin.
 * @returns {void}
 */
export function enter(load, firstArgument = 2) {
  const complaint = nodeComplaint(process.versions.node);
  if (complaint) {
    console.error(complaint);
    process.exit(2);
  }
  load()
    .then((entry) => entry.main(process.argv.slice(firstArgument)))
    .catch((error) => {
      console.error(error.name === 'SetupError' ? error.message : error);
      process.exit(2);
    });
}
