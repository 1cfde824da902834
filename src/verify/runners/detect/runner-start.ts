import type { Suite } from '../../../core/test-report.ts';
import { quoteShellWord } from '../../../environment/shell.ts';
import { runners } from '../adapters/index.ts';
import { assignment, bareCommand, optionValues, unquote, withoutOptions } from '../words.ts';
import type { Step } from './command.ts';

/** A runner's name among the arguments of these, as in `standard --env mocha`, starts no runner. */
const notALauncher =
  /^(echo|rm|rimraf|mkdir|cp|pip3?|eslint|(semi)?standard|xo|prettier|tsc|(npm|pnpm|yarn|uv) (i|install|add|pip)) /;

/** The runner that a step starts, if any, with the words before and after its name. */
export function runnerStart({
  words: written,
  exports,
}: Step): Pick<Suite, 'runner' | 'program' | 'args'> | undefined {
  const words = bareCommand(written);
  // Variables and quoted text are blanked, so that `echo "run jest"` names no runner.
  const plain = words
    .map((word) => (assignment.test(word) || /\s/.test(word) ? '_' : unquote(word)))
    .join(' ');
  if (notALauncher.test(plain)) return undefined;
  const withExports = (program: string[]): string => [...exports, program.join(' ')].join(' && ');

  const unittest = words.indexOf('unittest');
  if (words[unittest - 1] === '-m') {
    const program = withExports([...words.slice(0, unittest), 'pytest']);
    return { runner: 'pytest', program, args: asPytestArguments(words.slice(unittest + 1)) };
  }
  for (const [runner, { invocation }] of Object.entries(runners)) {
    const match = invocation?.exec(plain);
    if (!match) continue;
    const length = plain.slice(0, match.index + match[0].length).split(' ').length;
    return { runner, program: withExports(words.slice(0, length)), args: words.slice(length) };
  }
  return undefined;
}

/** unittest writes no report, so pytest runs its suites. */
function asPytestArguments(words: string[]): string[] {
  const pattern = optionValues(words, ['-p', '--pattern'])[0] ?? 'test*.py';
  const operands = withoutOptions(
    words,
    ['discover'],
    ['-p', '--pattern', '-t', '--top-level-directory', '-k'],
  );
  const targets = operands.filter((word) => !word.startsWith('-'));
  const asPath = (target: string): string =>
    /^\w+(\.(?!py$)\w+)+$/.test(target) ? `${target.replaceAll('.', '/')}.py` : target;
  return ['-o', quoteShellWord(`python_files=${pattern}`), ...targets.map(asPath)];
}
