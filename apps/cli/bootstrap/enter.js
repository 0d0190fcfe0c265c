// Loaded before Node's version is known, so it keeps to old syntax.
import { nodeComplaint } from '../../lab/host/node-version.js';

const NOT_ON_WINDOWS =
  'Troubleshooting Garden does not run on Windows itself. Run `wsl --install`, then install Node in that Linux and ' +
  'start it there. Docker Desktop serves it once its WSL integration is on.';

/**
 * @param {() => Promise<{ main: (args: string[]) => Promise<void> }>} load
 * @param {number} [firstArgument] Where in `process.argv` the user's arguments begin.
 * @returns {void}
 */
export function enter(load, firstArgument = 2) {
  const complaint = process.platform === 'win32' ? NOT_ON_WINDOWS : nodeComplaint(process.versions.node);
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
