const thisMachine = ['localhost', '127.0.0.1', '0.0.0.0', '[::1]'];

/** Makes `fetch` use `HTTPS_PROXY`, which Node ignores. Many offices have no other way to a model, to GitHub or to Temporal's download. */
export async function useEnvironmentProxy(): Promise<void> {
  const [httpProxy, httpsProxy] = [readAddress('http_proxy'), readAddress('https_proxy')];
  if (!httpProxy && !httpsProxy) return;
  const exempt = readVariable('no_proxy');
  // A star means every host only when it stands alone.
  const noProxy = exempt === '*' ? exempt : [exempt, ...thisMachine].join(',');
  const { default: undici } = await import('undici');
  undici.setGlobalDispatcher(new undici.EnvHttpProxyAgent({ httpProxy, httpsProxy, noProxy }));
}

/** A proxy's address. People often leave the scheme out, which curl allows. */
function readAddress(name: string): string {
  const address = readVariable(name);
  return !address || address.includes('://') ? address : `http://${address}`;
}

function readVariable(name: string): string {
  return (process.env[name] ?? process.env[name.toUpperCase()] ?? '').trim();
}
