export const HOME = '/home/student';
export const PROJECT = `${HOME}/tf-garden`;
/** The folders that the learner can write to, and that snapshots and rounds copy. */
export const LEARNER_FOLDERS = [HOME, '/tmp'];
/** In the home folder, so that it is saved and rewound with the files. */
export const COMMAND_LOG = `${HOME}/.local/state/tfgarden/commands`;
/** Scratch space in each container, never copied. */
export const SCRATCH = '/run/tfgarden';
/** The lesson's registry and git modules, if it has any. The image's launcher and gitconfig know it too. */
export const MODULES = `${SCRATCH}/modules`;
export const GUEST = '/opt/tfgarden/bin/guest';
export const CLOUD = '/opt/tfgarden/bin/cloud';
/** In the home folder: files that could not be put back in their place. */
export const EARLIER_FILES = 'earlier-files.tar.gz';
