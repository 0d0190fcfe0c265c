import { expect, test } from 'vitest';
import { withoutEmulator } from './proc';

const [QEMU, ROSETTA] = ['/usr/bin/qemu-x86_64', '/run/rosetta/rosetta'];
const TERRAFORM = '/opt/tfgarden/libexec/terraform';

test.each([
  ['no emulator', TERRAFORM, ['anything', 'apply']],
  ['an emulator that hides itself', ROSETTA, [TERRAFORM, 'apply']],
  ['an emulator that comes first', QEMU, [QEMU, TERRAFORM, 'apply']],
  ['one that is also given the name', ROSETTA, [ROSETTA, TERRAFORM, 'terraform', 'apply']],
])('Terraform is seen with %s', (_, executable, words) => {
  expect(withoutEmulator(executable, words)).toEqual([TERRAFORM, 'apply']);
});
