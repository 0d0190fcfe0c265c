import { onTestFinished } from 'vitest';
import { FrameReader, frame } from '../../apps/core/terminal/frames';
import { type CommandEnd, readKeeperMessage } from '../../apps/core/terminal/messages';
import { MAX_KEEPER_MESSAGE, controlMessage, dataMessages } from '../../apps/core/terminal/wire';
import type { Sandbox } from '../../apps/lab/sandboxes/driver';
import { attachToShell } from '../../apps/lab/sandboxes/shell';

/** A viewer of our own, since the site keeps what its hooks hear to itself. */
export async function ownViewer(sandbox: Sandbox) {
  const ends: CommandEnd[] = [];
  const channel = await attachToShell(sandbox);
  const frames = new FrameReader(MAX_KEEPER_MESSAGE);
  const viewer = {
    ends,
    saves: 0,
    type: (keys: string) => channel.stdin.write(frame(dataMessages(Buffer.from(keys))[0])),
  };
  channel.stderr.resume();
  channel.stdout.on('data', (chunk) => {
    for (const message of [...frames.read(chunk)].map(readKeeperMessage)) {
      if (message.type === 'command-end') ends.push(message);
      if (message.type === 'saved') viewer.saves++;
      if (message.type === 'ping') channel.stdin.write(frame(controlMessage({ type: 'pong' })));
    }
  });
  channel.stdin.write(frame(controlMessage({ type: 'view', cols: 80, rows: 24 })));
  onTestFinished(() => channel.close());
  return viewer;
}
