import { z } from 'zod';
import { editText } from './files.ts';
import { replaceOnce } from './replace.ts';
import { defineTool } from './tool.ts';

export const editFileTool = defineTool({
  name: 'edit_file',
  description: 'Replace the one place in a file that matches `old` with `new`.',
  parameters: z.object({ path: z.string().min(1), old: z.string().min(1), new: z.string() }),
  effect: 'writes',
  describe: ({ path }) => `editing ${path}`,
  run: (edit, context) =>
    editText(edit.path, context, (text) => replaceOnce(text, edit.old, edit.new)),
});
