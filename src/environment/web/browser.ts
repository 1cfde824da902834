import { mkdtemp, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { quote } from 'shell-quote';
import { z } from 'zod';
import { readInside, removeFolder } from '../../core/disk.ts';
import { packageRoot } from '../../core/paths.ts';
import { mask } from '../../core/secrets.ts';
import { parseTable } from '../../core/tables.ts';
import { truncate } from '../../core/text.ts';
import { findChromium } from '../sandbox/host.ts';
import { createBasePolicy } from '../sandbox/sandbox.ts';
import { scriptsFolder, type Server } from './server.ts';

export interface Visit {
  url: string;
  width?: number | undefined;
  /** Playwright statements that run with `page` once it has loaded. */
  script?: string | undefined;
}

export interface SeenPage {
  url: string;
  /** Console errors, uncaught exceptions, and whatever kept the page from loading. */
  errors: string[];
  /** The outside hosts that it asked for, in vain. */
  blocked: string[];
  /** The accessibility tree, for a model that cannot see. */
  outline: string;
  /** A PNG. */
  screenshot: Buffer | undefined;
}

/** There is no Chromium, or it does not start in the sandbox. */
export class NoBrowserError extends Error {}

/** The address of a page on a server of the product's own. */
export const pageUrl: z.ZodType<string> = z
  .string()
  .trim()
  .max(500)
  .refine(
    (url) =>
      /^http:\/\/(localhost|127\.0\.0\.1):[1-9]\d*([/?#]\S*)?$/.test(url) && URL.canParse(url),
    'Expected an address such as http://localhost:3000/',
  );

const secondsPerPage = 120;
const maxErrors = 10;
const seenSchema = z.object({
  errors: z.array(z.string()),
  blocked: z.array(z.string()),
  outline: z.string(),
});

/** Opens pages of the server in the machine's Chromium, in a sandbox that reaches nothing else. */
export async function openPages(
  server: Server,
  visits: Visit[],
  signal: AbortSignal,
): Promise<SeenPage[]> {
  const executablePath = findChromium();
  if (!executablePath) throw new NoBrowserError('there is no Chromium or Chrome on this machine');
  const { sandbox, repo } = server.options;
  const require = createRequire(join(packageRoot, 'package.json'));
  const playwright = dirname(require.resolve('playwright-core/package.json'));
  const folder = await mkdtemp(`${server.options.folder}-browser-`);
  const clean = (text: string, length: number): string =>
    truncate(mask(stripVTControlCharacters(text)).trim(), length);
  try {
    const request = JSON.stringify({ playwright, executablePath, visits });
    await writeFile(join(folder, 'request.json'), request);
    const base = createBasePolicy(folder, join(folder, 'scratch'), repo);
    base.readable.push(playwright, scriptsFolder);
    const { policy, prelude } = server.connect(base);
    const command = quote([process.execPath, join(scriptsFolder, 'open-pages.cjs')]);
    const { output, timedOut } = await sandbox.run([...prelude, command].join('\n'), policy, {
      timeoutSeconds: secondsPerPage * visits.length,
      signal,
    });
    signal.throwIfAborted();
    if (!readInside(folder, 'launched'))
      throw new NoBrowserError(
        `${executablePath} did not start in the sandbox: ${clean(output, 300)}`,
      );

    const results = parseTable(readInside(folder, 'result.json')?.toString(), (text) => ({
      ...JSON.parse(text),
    }));
    const lost = timedOut ? 'The page hung' : `The browser ended early. ${output}`;
    return visits.map(({ url }, index) => {
      const seen = seenSchema.safeParse(results[index]).data;
      return {
        url,
        errors: (seen?.errors ?? [lost]).slice(0, maxErrors).map((text) => clean(text, 800)),
        blocked: seen?.blocked.slice(0, maxErrors) ?? [],
        outline: clean(seen?.outline ?? '', 4000),
        screenshot: readInside(folder, `${index}.png`),
      };
    });
  } finally {
    await removeFolder(folder);
  }
}

/** Says what went wrong on a page, for an agent. */
export function describePageErrors({
  errors,
  blocked,
}: Pick<SeenPage, 'errors' | 'blocked'>): string {
  return [
    errors.length > 0 ? 'Errors:' : 'No error in the console.',
    ...errors.map((error) => `- ${error}`),
    ...(blocked.length > 0 ? [`Not loaded, as there is no network: ${blocked.join(', ')}`] : []),
  ].join('\n');
}
