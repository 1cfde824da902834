import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { toImage } from '../../models/images.ts';
import { locate, readTextFile } from './files.ts';
import { defineTool, ToolError } from './tool.ts';

const maxLines = 2000;
const maxCharacters = 50_000;

const imageName = /\.(png|jpe?g|gif|webp)$/i;

export const readFileTool = defineTool({
  name: 'read_file',
  description: 'Read a text file, or look at an image.',
  parameters: z.object({
    path: z.string().min(1),
    offset: z.coerce.number().optional().describe('First line, from 1'),
    limit: z.coerce.number().optional().describe('Number of lines'),
  }),
  effect: 'reads',
  describe: ({ path }) => `reading ${path}`,
  async run({ path, offset = 1, limit = maxLines }, context) {
    const { file } = await locate(path, context);
    const image =
      imageName.test(file) && (await toImage(await readFile(file).catch(() => Buffer.alloc(0))));
    if (image) return [{ type: 'text', text: `The image ${path}` }, image];
    const { text } = await readTextFile(file, path);
    if (text === '') return '(empty file)';
    const lines = text.split(/(?<=\n)/);
    const first = Math.max(Math.floor(offset), 1);
    if (first > lines.length) throw new ToolError(`${path} has only ${lines.length} lines.`);

    let shown = '';
    let next = first;
    for (const line of lines.slice(first - 1, first - 1 + Math.min(Math.max(limit, 1), maxLines))) {
      if (shown && shown.length + line.length > maxCharacters) break;
      shown +=
        line.length > maxCharacters
          ? `${line.slice(0, maxCharacters)}… [the line is truncated]\n`
          : line;
      next++;
    }
    return next > lines.length
      ? shown
      : `${shown}[Lines ${first} to ${next - 1} of ${lines.length}. Continue with offset ${next}.]`;
  },
});
