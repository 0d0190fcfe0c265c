// The launcher loads this on any Node, so it keeps to old syntax and imports nothing.

/**
 * Says what is wrong with a Node version, or nothing when it fits `engines` in package.json.
 * @param {string} version Such as "20.19.0".
 * @returns {string | undefined}
 */
export function nodeComplaint(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major >= 24 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return undefined;
  return (
    `Node ${version} is too old: Troubleshooting Garden needs 20.19+, 22.12+ or 24+. ` +
    'Install the current LTS from https://nodejs.org, or run `nvm install --lts`.'
  );
}
