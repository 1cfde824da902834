import { z } from 'zod';
import { getErrorMessage } from '../../core/errors.ts';
import { GitError } from '../../git/git.ts';
import { defineTool, ToolError } from './tool.ts';

const maxMatches = 100;
const maxLineLength = 500;
const timeoutMilliseconds = 60_000;

const grepCommand = ['-c', 'core.quotePath=false', 'grep', '-I', '-n', `-m${maxMatches + 1}`];
/** In a UTF-8 locale, `.` and `[äö]` match characters and not bytes. */
const env = { LC_ALL: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };
const posixClasses: Record<string, string> = { d: '0-9', s: '[:space:]', w: '[:alnum:]_' };

export const searchTool = defineTool({
  name: 'search',
  description: 'Find lines in the repository that match a Perl-style regular expression.',
  parameters: z.object({
    pattern: z.string().min(1),
    path: z.string().optional().describe('A folder or glob to search in'),
  }),
  effect: 'reads',
  describe: ({ pattern }) => `searching for ${pattern}`,
  async run({ pattern, path }, { checkout, store, signal }) {
    // Searching the stored tree, not the folder, leaves no link to follow.
    const tree = await checkout.snapshot();
    const paths = path && path !== '.' ? [path.replace(/^\.\//, '')] : [];
    const limited = AbortSignal.any([signal, AbortSignal.timeout(timeoutMilliseconds)]);
    const grep = (...expression: string[]): Promise<string> =>
      store.git([...grepCommand, ...expression, tree, '--', ...paths], {
        allow: [1],
        env,
        signal: limited,
      });
    const output = await grep('-P', '-e', pattern)
      .catch((error: unknown) => {
        // Apple's git is built without Perl's expressions.
        if (!getErrorMessage(error).includes('USE_LIBPCRE')) throw error;
        return grep('-E', '-e', toPosixPattern(pattern));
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
      .map((line) => line.slice(tree.length + 1, tree.length + 1 + maxLineLength));
    if (matches.length > maxMatches) {
      matches[maxMatches] = `[Only the first ${maxMatches} matches are shown. Narrow the search.]`;
    }
    return matches.join('\n');
  },
});

/** A Perl-style pattern as an extended one, as far as those go: classes, plain groups, lazy repeats. */
export function toPosixPattern(pattern: string): string {
  return pattern.replaceAll(/\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\\.|\(\?:|[*+?}]\?/g, (token) => {
    if (token.startsWith('[')) {
      return token.replaceAll(/\\(.)/g, (_, letter: string) => posixClasses[letter] ?? letter);
    }
    if (!token.startsWith('\\')) return token.charAt(0);
    const letter = token.charAt(1);
    const members = posixClasses[letter.toLowerCase()];
    return members ? `[${letter in posixClasses ? '' : '^'}${members}]` : token;
  });
}
