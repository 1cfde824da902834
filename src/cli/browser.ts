import open from 'open';

/** Opens an address that has just been printed. Having no browser is not an error. */
export async function openBrowser(url: string): Promise<void> {
  const reportNoBrowser = (): void =>
    console.error('No browser could be opened. Open the address above yourself.');
  await open(url).then((opener) => opener.on('error', reportNoBrowser), reportNoBrowser);
}
