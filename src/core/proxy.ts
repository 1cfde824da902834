const thisMachine = ['localhost', '127.0.0.1', '0.0.0.0', '[::1]'];

/** Makes `fetch` use `HTTPS_PROXY`, which Node ignores. Many offices have no other way to a model, to GitHub or to Temporal's download. */
export async function useEnvironmentProxy(): Promise<void> {
  const settings = readProxySettings();
  if (!settings.httpProxy && !settings.httpsProxy) return;
  const { default: undici } = await import('undici');
  undici.setGlobalDispatcher(new undici.EnvHttpProxyAgent(settings));
}

/** Reads the proxy variables. `fallback` is the proxy to use where they name none. */
export function readProxySettings(
  fallback: string = '',
): Record<'httpProxy' | 'httpsProxy' | 'noProxy', string> {
  const exempt = readVariable('no_proxy');
  return {
    httpProxy: addScheme(readVariable('http_proxy') || fallback),
    httpsProxy: addScheme(readVariable('https_proxy') || fallback),
    // A star means every host only when it stands alone.
    noProxy: exempt === '*' ? exempt : [exempt, ...thisMachine].join(','),
  };
}

/** People often leave the scheme out of a proxy's address, which curl allows. */
function addScheme(address: string): string {
  return !address || address.includes('://') ? address : `http://${address}`;
}

function readVariable(name: string): string {
  return (process.env[name] ?? process.env[name.toUpperCase()] ?? '').trim();
}
