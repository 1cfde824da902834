import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { locate, readBytes, save } from './files.ts';
import { replaceOnce } from './replace.ts';
import { defineTool, ToolError } from './tool.ts';

export const editFileTool = defineTool({
  name: 'edit_file',
  description: 'Replace the one place in a file that matches `old` with `new`.',
  parameters: z.object({ path: z.string().min(1), old: z.string().min(1), new: z.string() }),
  effect: 'writes',
  describe: ({ path }) => `editing ${path}`,
  async run(edit, context) {
    const located = await locate(edit.path, context);
    const bytes = await readBytes(located.file, edit.path);
    if (!isUtf8(bytes))
      throw new ToolError(
        `${edit.path} is not UTF-8, and this tool would damage it. Use a command.`,
      );
    await save(located, replaceOnce(bytes.toString(), edit.old, edit.new), context);
    return `Edited ${edit.path}`;
  },
});
