import open from 'open';

/** For an address that has just been printed. Having no browser is no fault. */
export async function openBrowser(url: string): Promise<void> {
  const sayNoBrowser = (): void =>
    console.error('No browser could be opened. Open the address above yourself.');
  await open(url).then((opener) => opener.on('error', sayNoBrowser), sayNoBrowser);
}
