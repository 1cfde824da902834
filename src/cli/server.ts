import { UserError } from '../core/errors.ts';
import { loadMachineSettings } from '../pipeline/config/layers.ts';
import { connectTemporal } from '../temporal/connection.ts';
import { stopEmbeddedServer } from '../temporal/embedded-server.ts';
import { printNotice } from './output.ts';

// The commands `ui` and `server stop`.

interface Options {
  open: boolean;
  json?: boolean;
}

export async function openWebUi({ open, json }: Options): Promise<void> {
  const settings = await loadMachineSettings();
  const temporal = await connectTemporal(settings.temporal, printNotice);
  await temporal.close();

  const url = temporal.getUiUrl();
  if (!url) {
    throw new UserError(
      `troupe cannot tell where the cluster at ${temporal.nativeOptions.address} has its Web UI. ` +
        'Set TROUPE_TEMPORAL_UI to that address, such as https://temporal.example.com.',
    );
  }
  console.log(json ? JSON.stringify({ url }) : url);
  if (json || !process.stdout.isTTY) return;

  if (temporal.embedded) console.error('It stays up until nothing has used it for 15 minutes.');
  if (open) await (await import('./browser.ts')).openBrowser(url);
}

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
