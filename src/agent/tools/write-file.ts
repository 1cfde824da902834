import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { locateForWriting } from './files.ts';
import { defineTool } from './tool.ts';

export const writeFileTool = defineTool({
  name: 'write_file',
  description: 'Create or replace a whole file. Folders are made as needed.',
  parameters: z.object({ path: z.string().min(1), content: z.string() }),
  effect: 'writes',
  describe: ({ path }) => `writing ${path}`,
  async run({ path, content }, context) {
    const file = await locateForWriting(path, context);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
    return `Wrote ${path}`;
  },
});
