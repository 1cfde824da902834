import { lookup } from 'node:dns/promises';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { getErrorMessage, type Notify, UserError } from '../core/errors.ts';
import { isSecretFile } from '../core/secrets.ts';
import type { Attachment } from '../core/state.ts';
import { collapseWhitespace, getFirstLine } from '../core/text.ts';
import { detectMediaType, maxImageBytes, toImage } from '../models/images.ts';

/** An attachment before it is stored: a document's text, or an image in base64. */
export type NewAttachment = Omit<Attachment, 'id'> & { content: string };

/** Gives the address to connect to for a host, or throws if the host may not be reached. */
export type AddressPolicy = (host: string) => Promise<string>;

const maxAttachments = 20;
const maxBytes = 20_000_000;
const maxLinks = 5;
const maxRedirects = 5;
const timeoutMilliseconds = 15_000;
const isLink = /^https?:\/\//i;

/**
 * Reads the files and addresses that the user attached, and the pages that the text which they typed
 * links to. One of the first that cannot be read is an error, and one of the second a warning.
 */
export async function readAttachments(
  given: string[],
  typed: string,
  warn: Notify,
  policy: AddressPolicy = findPublicAddress,
): Promise<NewAttachment[]> {
  if (given.length > maxAttachments)
    throw new UserError(`A run takes at most ${maxAttachments} attachments.`);
  const read = async (source: string): Promise<NewAttachment> =>
    isLink.test(source)
      ? toAttachment(source, await download(source, policy))
      : toAttachment(basename(source), await readLocal(source));

  const attached = given.map((source) =>
    read(source).catch((error: unknown) => {
      throw new UserError(`--attach ${source}: ${describeError(error)}`);
    }),
  );
  const linked = findLinks(typed)
    .filter((link) => !given.includes(link))
    .map((link) =>
      read(link).catch(
        (error: unknown) => void warn(`The agents did not get ${link}: ${describeError(error)}`),
      ),
    );
  return (await Promise.all([...attached, ...linked])).filter((each) => each !== undefined);
}

/** Turns an image, a PDF, a web page or any text into an attachment. */
export async function toAttachment(source: string, bytes: Buffer): Promise<NewAttachment> {
  const name = getFirstLine(collapseWhitespace(source), 200);
  const image = await toImage(bytes);
  if (image) return { name, mediaType: image.mediaType, content: image.data };

  const mediaType = await detectMediaType(bytes);
  if (mediaType?.startsWith('image/'))
    throw new Error(
      `an image must be a PNG, JPEG, GIF or WebP of at most ${maxImageBytes / 1e6} MB.`,
    );
  const content =
    mediaType === 'application/pdf'
      ? await readPdf(bytes)
      : await readDocument(bytes, isLink.test(source));
  if (!content.trim()) throw new Error('it holds no text.');
  return { name, content };
}

/** Links in prose. One in code is an example of input more often than something to read. */
function findLinks(text: string): string[] {
  const links =
    text.replaceAll(/```[\s\S]*?```|`[^`\n]*`/g, '').match(/https?:\/\/[^\s<>"')\]]+/gi) ?? [];
  const isExample = (link: string): boolean =>
    /(^|\.)(localhost|test|invalid|example(\.(com|org|net))?)$/.test(
      URL.parse(link)?.hostname ?? 'invalid',
    );
  return [...new Set(links.map((link) => link.replace(/[.,;:!?]+$/, '')))]
    .filter((link) => !isExample(link))
    .slice(0, maxLinks);
}

async function readLocal(path: string): Promise<Buffer> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw new Error('there is no such file.');
  if (isSecretFile(path))
    throw new Error('it is named like a file that holds secrets. Attach a copy without them.');
  if (stats.size > maxBytes) throw new Error(`it is larger than ${maxBytes / 1e6} MB.`);
  return readFile(path);
}

async function readDocument(bytes: Buffer, isDownload: boolean): Promise<string> {
  const text = new TextDecoder().decode(bytes);
  if (/[\0\uFFFD]/.test(text) && (!isDownload || text.includes('\0')))
    throw new Error('it is not an image, a PDF or UTF-8 text.');
  if (!isDownload || !/^\s*<(!doctype )?html/i.test(text)) return text;
  const { convert } = await import('html-to-text');
  const skipped = ['nav', 'footer', 'img'].map((selector) => ({ selector, format: 'skip' }));
  return convert(text, {
    wordwrap: false,
    selectors: [...skipped, { selector: 'a', options: { ignoreHref: true } }],
  });
}

async function readPdf(bytes: Buffer): Promise<string> {
  const { extractText, getDocumentProxy } = await import('unpdf');
  // Its warnings would go to standard output.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  return (await extractText(pdf)).text.join('\n\n');
}

/** Fetches an address. Each redirect is checked anew, and the connection goes to the address that was checked. */
export async function download(
  link: string,
  policy: AddressPolicy,
  headers?: Record<string, string>,
): Promise<Buffer> {
  const { default: undici } = await import('undici');
  const signal = AbortSignal.timeout(timeoutMilliseconds);
  let url = new URL(link);
  for (let redirects = 0; redirects <= maxRedirects; redirects++) {
    const address = await policy(url.hostname.replaceAll(/[[\]]/g, ''));
    const dispatcher = new undici.EnvHttpProxyAgent({
      maxResponseSize: maxBytes,
      autoSelectFamily: false,
      connect: {
        lookup: (_host, _options, done) => done(null, address, address.includes(':') ? 6 : 4),
      },
    });
    try {
      // What may hold a token goes to the first host alone.
      const response = await undici.fetch(url, {
        dispatcher,
        signal,
        redirect: 'manual',
        headers: redirects === 0 ? headers : undefined,
      });
      const location = response.headers.get('location');
      if (response.ok) return Buffer.from(await response.arrayBuffer());
      if (!location) throw new Error(`the server answered ${response.status}.`);
      url = new URL(location, url);
    } finally {
      await dispatcher.destroy();
    }
  }
  throw new Error('it redirects too often.');
}

export async function findPublicAddress(host: string): Promise<string> {
  const [addresses, { default: ipaddr }] = await Promise.all([
    lookup(host, { all: true }),
    import('ipaddr.js'),
  ]);
  const isPublic = addresses.every(({ address }) => ipaddr.process(address).range() === 'unicast');
  if (!isPublic || !addresses[0]) throw new Error('its address is not a public one.');
  return (addresses.find(({ family }) => family === 4) ?? addresses[0]).address;
}

/** `fetch` hides the real error in a cause. */
function describeError(error: unknown): string {
  return getErrorMessage((error as Error).cause ?? error);
}
