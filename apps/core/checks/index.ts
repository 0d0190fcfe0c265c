export { cloud } from './cloud';
export { command } from './command';
export { config } from './config';
export { diagnostics } from './diagnostics';
export { file } from './file';
export { plan } from './plan';
export { script } from './script';
export { state } from './state';
