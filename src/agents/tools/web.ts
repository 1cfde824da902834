import { z } from 'zod';
import { joinParagraphs } from '../../core/text.ts';
import {
  describePageErrors,
  NoBrowserError,
  openPages,
  pageUrl,
} from '../../environment/web/browser.ts';
import { PortInUseError } from '../../environment/web/server.ts';
import { toImage } from '../../models/images.ts';
import { toParts } from '../../models/message.ts';
import { defineTool, type ToolContext, ToolError } from './tool.ts';

export const serveTool = defineTool({
  name: 'serve',
  description:
    'Start a server, wait until it listens, and keep it until your task ends. `run` and `look` reach it at localhost. It runs in its own copy of your files, less those that git ignores, and restarts when you edit them. A new call replaces it, and one with no command stops it.',
  parameters: z
    .object({
      command: z.string().optional().describe('Stays in the foreground; may start several servers'),
      ports: z.array(z.coerce.number().int().min(1024).max(65_535)).max(10).optional(),
    })
    .refine(
      ({ command, ports }) => !command || ports?.length,
      'Give the `ports` that it listens on',
    ),
  effect: 'runs',
  isLasting: true,
  describe: ({ command }) =>
    command ? `serving ${command.trim().split('\n')[0]}` : 'stopping its server',
  async run({ command, ports = [] }, { checkout, signal }) {
    const { server } = checkout;
    if (!command) {
      const output = server.readOutput();
      await server.stop();
      return joinParagraphs(output, '[No server is running now]');
    }
    const { failure, output } = await server
      .start({ command, ports: [...new Set(ports)] }, signal, await checkout.snapshot())
      .catch(toToolError);
    if (failure) throw new ToolError(joinParagraphs(output, `[The server ${failure}]`));
    return joinParagraphs(output, `[Listening. Commands can read its output in ${server.logPath}]`);
  },
});

export const lookTool = defineTool({
  name: 'look',
  description:
    "Open a page of your server in Chromium. Returns a screenshot, the page's text and the console's errors.",
  parameters: z.object({
    url: pageUrl,
    width: z.coerce.number().int().min(240).max(2560).optional(),
    script: z
      .string()
      .optional()
      .describe("Playwright statements to run first, such as `await page.click('text=Save')`"),
  }),
  effect: 'reads',
  describe: ({ url }) => `looking at ${url}`,
  async run(visit, context) {
    const { server } = context.checkout;
    if (!server.isWanted) throw new ToolError('No server is running. Start one with `serve`.');
    const notice = await updateServer(context);
    const [page] = await openPages(server, [visit], context.signal).catch(toToolError);
    const image = page?.screenshot && (await toImage(page.screenshot));
    const text = joinParagraphs(notice, page && describePageErrors(page), page?.outline);
    return [...toParts(text), ...(image ? [image] : [])];
  },
});

/** Brings the agent's server up to date with its files. Returns what the agent should know of that. */
export async function updateServer({ checkout, signal }: ToolContext): Promise<string> {
  const { server } = checkout;
  if (!server.isWanted) return '';
  const restart = await server.update(await checkout.snapshot(), signal).catch(toToolError);
  if (restart && !restart.failure) return '[Your server was restarted with your changes]';
  const failure = restart?.failure ?? server.describeEnd();
  const output = restart?.output ?? server.readOutput();
  return failure ? `[Your server ${failure}. Its output:]\n${output}\n[End of its output]` : '';
}

function toToolError(error: unknown): never {
  if (error instanceof NoBrowserError)
    throw new ToolError(`No page can be opened: ${error.message}`);
  throw error instanceof PortInUseError ? new ToolError(error.message) : error;
}
