import { stopEmbeddedServer } from '../temporal/embedded-server.ts';

export async function stopServer({ json }: { json?: boolean }): Promise<void> {
  const stopped = await stopEmbeddedServer();
  if (json) console.log(JSON.stringify({ stopped }));
  else
    console.log(
      stopped
        ? 'Stopped the embedded Temporal server. Its runs are kept.'
        : 'The embedded Temporal server is not running.',
    );
}
