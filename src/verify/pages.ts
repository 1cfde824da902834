import type { RunState } from '../core/state.ts';
import { formatCodeBlock, getFirstLine, joinParagraphs } from '../core/text.ts';
import type { Checkout } from '../environment/checkout.ts';
import { findChromium } from '../environment/sandbox/host.ts';
import { describePageErrors, NoBrowserError, openPages } from '../environment/web/browser.ts';
import type { Store } from '../git/store.ts';
import { toImage } from '../models/images.ts';
import type { CleanRunner } from './clean-runner.ts';
import { type CheckedPage, passing, type SmokeResult } from './results.ts';
import { testFolder } from './runners/layout.ts';

export interface Screenshot {
  /** A file name, such as `1-home.png`. */
  name: string;
  url: string;
  png: Buffer;
}

const latestPagesRef = 'pages';
const pageFile = /\.(html?|[jt]sx|vue|svelte|astro|ejs|erb|pug|hbs)$/;

/** Starts the product as its user would, and opens its pages. An error in any fails the check. */
export async function checkPages(runner: CleanRunner, state: RunState): Promise<SmokeResult> {
  const { commit, smoke } = state;
  const { start, pages } = smoke ?? {};
  if (!pages && (await hasWrittenPages(runner.store, state))) {
    const warning = 'No page was opened in a browser, since the smoke check names none';
    return { ...passing, lacksPages: true, warning };
  }
  if (!start || !pages?.length) return passing;
  const { setup } = runner.run.settings.tests;
  const command = setup ? `(\n${setup}\n) || exit\n${start}` : start;
  const subject = ['pages', findChromium() ?? '', start, ...pages];
  return runner.runCheck(commit, subject, async ({ server }, signal) => {
    const ports = [...new Set(pages.map((url) => Number(new URL(url).port || 80)))];
    const { failure, output } = await server.start({ command, ports }, signal);
    if (!failure) return inspectPages(runner.store, server, { start, pages }, signal);
    const reason = `The start command \`${start}\` ${failure}`;
    const details = `${reason}. It must keep running and serve ${pages[0]}. Its output:\n${formatCodeBlock(output)}`;
    return { passed: false, reasons: [reason], details };
  });
}

async function hasWrittenPages(store: Store, { start, commit }: RunState): Promise<boolean> {
  const changes = await store.listChanges(start, commit);
  return changes.some(({ path, after }) => after && pageFile.test(path) && !testFolder.test(path));
}

async function inspectPages(
  store: Store,
  server: Checkout['server'],
  { start, pages: urls }: { start: string; pages: string[] },
  signal: AbortSignal,
): Promise<SmokeResult> {
  const pages: CheckedPage[] = [];
  try {
    const visits = urls.map((url) => ({ url }));
    for (const { url, errors, blocked, screenshot } of await openPages(server, visits, signal)) {
      const image = screenshot && (await toImage(screenshot));
      pages.push({ url, errors, blocked, screenshot: image && (await store.saveText(image.data)) });
    }
  } catch (error) {
    if (!(error instanceof NoBrowserError)) throw error;
    const warning = `The product starts, but its pages were not opened: ${getFirstLine(error.message, 400)}`;
    return { ...passing, warning };
  }

  const broken = pages.filter(({ errors }) => errors.length > 0);
  if (broken.length === 0) return { ...passing, pages };
  return {
    passed: false,
    pages,
    reasons: broken.map(
      ({ url, errors }) => `The page ${url} has an error: ${getFirstLine(errors[0] ?? '', 200)}`,
    ),
    details: joinParagraphs(
      `The smoke check started the product with \`${start}\`, and opened its pages in Chromium. None may have an error.`,
      ...broken.map((page) => `${page.url}\n${formatCodeBlock(describePageErrors(page))}`),
      `The server's output:\n${formatCodeBlock(server.readOutput())}`,
    ),
  };
}

/** Makes this result's screenshots the run's, in place of any of earlier code. */
export async function saveScreenshots(store: Store, { pages }: SmokeResult): Promise<void> {
  if (pages || (await store.refs.get(latestPagesRef)))
    await store.refs.set(latestPagesRef, await store.writeBlob(JSON.stringify(pages ?? [])));
}

export async function readScreenshots(store: Store): Promise<Screenshot[]> {
  const id = await store.refs.get(latestPagesRef);
  const pages: CheckedPage[] = id ? JSON.parse(await store.readText(id)) : [];
  const screenshots: Screenshot[] = [];
  for (const [index, { url, screenshot }] of pages.entries()) {
    if (!screenshot) continue;
    const png = Buffer.from(await store.readText(screenshot), 'base64');
    screenshots.push({ name: toScreenshotName(url, index), url, png });
  }
  return screenshots;
}

export function toScreenshotName(url: string, index: number): string {
  const { pathname, hash } = new URL(url);
  const words = `${pathname}${hash}`.match(/[a-z\d]+/gi) ?? ['home'];
  return `${index + 1}-${words.join('-').slice(0, 60)}.png`;
}
