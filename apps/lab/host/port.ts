import { once } from 'node:events';
import { createServer } from 'node:net';
import { messageOf, Problem } from '../../core/problem';

export async function assertPortFree(host: string, port: number): Promise<void> {
  const server = createServer().listen(port, host);
  try {
    await once(server, 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') {
      throw new Problem(
        `Port ${port} is in use on ${host}. Stop what listens there, or choose another with --port.`,
      );
    }
    if (code === 'EACCES')
      throw new Problem(`Only root may listen on port ${port}. Choose one above 1023 with --port.`);
    throw new Problem(
      `Cannot listen on ${host} (${messageOf(error)}). Give --host an address of this machine.`,
    );
  }
  await once(server.close(), 'close');
}
