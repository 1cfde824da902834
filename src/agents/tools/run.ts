import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { truncate } from '../../core/text.ts';
import { defineTool } from './tool.ts';
import { updateServer } from './web.ts';

const maxCharacters = 12_000;
const defaultSeconds = 120;
const maxSeconds = 1800;

export const runTool = defineTool({
  name: 'run',
  description:
    "Run a shell command in the repository's root, with no input. Dependencies are installed, and the only network is the package registries: `npm install x`, `uv add x` and the like work. No process outlives the command: for a server, use `serve`.",
  parameters: z.object({
    command: z.string().min(1),
    timeout: z.coerce
      .number()
      .positive()
      .optional()
      .describe(`Seconds; ${defaultSeconds} by default`),
  }),
  effect: 'runs',
  describe: ({ command }) => `running ${command.trim().split('\n')[0]}`,
  async run({ command, timeout = defaultSeconds }, context) {
    const {
      checkout: { shell },
      signal,
    } = context;
    const notice = await updateServer(context);
    const timeoutSeconds = Math.min(timeout, maxSeconds);
    const { exitCode, timedOut, ...result } = await shell.run(command, { timeoutSeconds, signal });
    const output = notice ? `${notice}\n${result.output}` : result.output;
    signal.throwIfAborted();
    const ending = timedOut ? `[Timed out after ${timeoutSeconds} s]` : `[Exit code ${exitCode}]`;
    if (output.length <= maxCharacters)
      return `${output}${output.endsWith('\n') || !output ? '' : '\n'}${ending}`;

    const saved = join(shell.scratch, `output-${randomUUID().slice(0, 8)}.txt`);
    await writeFile(saved, output, { flag: 'wx' });
    return `${truncate(output, maxCharacters)}\n${ending} [Commands can read more of it in ${saved}]`;
  },
});
