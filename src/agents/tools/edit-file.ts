import { z } from 'zod';
import { locate, readTextFile, save } from './files.ts';
import { replaceOnce } from './replace.ts';
import { defineTool } from './tool.ts';

export const editFileTool = defineTool({
  name: 'edit_file',
  description: 'Replace the one place in a file that matches `old` with `new`.',
  parameters: z.object({ path: z.string().min(1), old: z.string().min(1), new: z.string() }),
  effect: 'writes',
  describe: ({ path }) => `editing ${path}`,
  async run(edit, context) {
    const located = await locate(edit.path, context);
    const { text } = await readTextFile(located.file, edit.path);
    // An edit quotes what it replaces, so the agent need not have seen the rest.
    const partial = { ...context, explainReplacement: undefined };
    await save(located, replaceOnce(text, edit.old, edit.new), partial);
    return `Edited ${edit.path}`;
  },
});
