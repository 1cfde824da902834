import { z } from 'zod';
import { locate, save } from './files.ts';
import { defineTool } from './tool.ts';

export const writeFileTool = defineTool({
  name: 'write_file',
  description:
    'Create a file, or replace one that you have seen whole. Folders are made as needed.',
  parameters: z.object({ path: z.string().min(1), content: z.string() }),
  effect: 'writes',
  describe: ({ path }) => `writing ${path}`,
  async run({ path, content }, context) {
    await save(await locate(path, context), content, context);
    return `Wrote ${path}`;
  },
});
