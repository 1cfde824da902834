import { z } from 'zod';
import { GitError } from '../../git/git.ts';
import { defineTool, ToolError } from './tool.ts';

const maxMatches = 100;
const longestLine = 500;
const timeoutMilliseconds = 60_000;

export const searchTool = defineTool({
  name: 'search',
  description: 'Find lines in the repository that match an extended regular expression.',
  parameters: z.object({
    pattern: z.string().min(1),
    path: z.string().optional().describe('A folder or glob to search in'),
  }),
  effect: 'reads',
  describe: ({ pattern }) => `searching for ${pattern}`,
  async run({ pattern, path }, { checkout: checkout, store, signal }) {
    // Searching the stored tree, not the folder, leaves no link to follow.
    const tree = await checkout.snapshot();
    const expression = pattern.replaceAll(/\\./g, (escape) =>
      escape === '\\d' ? '[0-9]' : escape,
    );
    const args = [
      '-c',
      'core.quotePath=false',
      'grep',
      '-I',
      '-n',
      '-E',
      '-m',
      String(maxMatches + 1),
      '-e',
      expression,
      tree,
    ];
    const paths = path && path !== '.' ? [path.replace(/^\.\//, '')] : [];
    const output = await store
      .git([...args, '--', ...paths], {
        allow: [1],
        signal: AbortSignal.any([signal, AbortSignal.timeout(timeoutMilliseconds)]),
      })
      .catch((error: unknown) => {
        signal.throwIfAborted();
        throw new ToolError(
          error instanceof GitError
            ? error.message
            : 'The search took too long. Use a simpler pattern.',
        );
      });
    if (!output) return 'No matches.';

    const matches = output
      .split('\n', maxMatches + 1)
      .map((line) => line.slice(tree.length + 1, tree.length + 1 + longestLine));
    if (matches.length > maxMatches)
      matches[maxMatches] = `[Only the first ${maxMatches} matches are shown. Narrow the search.]`;
    return matches.join('\n');
  },
});
