import { z } from 'zod';
import { editText } from './files.ts';
import { insertAfter } from './replace.ts';
import { defineTool } from './tool.ts';

/** An edit would spell out the place twice, and output tokens are the slow ones. */
export const insertLinesTool = defineTool({
  name: 'insert_lines',
  description:
    'Add `lines` to a file, below the line on which the one match of `after` ends. With no `after`, add them at the end.',
  parameters: z.object({
    path: z.string().min(1),
    after: z.string().nullish(),
    lines: z.string().min(1),
  }),
  effect: 'writes',
  describe: ({ path }) => `editing ${path}`,
  run: ({ path, after, lines }, context) =>
    editText(path, context, (text) => insertAfter(text, after ?? '', lines)),
});
