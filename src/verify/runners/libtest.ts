import type { TestCase } from '../../core/test-report.ts';

/** One test program that `cargo test` ran. Stable Rust reports only as text. */
export interface Binary {
  name: string;
  text: string;
  isDoc: boolean;
  cases: Pick<TestCase, 'name' | 'status' | 'message'>[];
  /** It crashed, ended early, or failed in a way that its cases do not show. */
  brokeOff: boolean;
}

const resultLine =
  /test (\S+|\S+\.(?:rs|md) - .*?\(line \d+\))(?: - [a-z ]+)? \.\.\. (ok|FAILED|ignored)?/g;

export function parseCargoOutput(output: string): Binary[] {
  const sections = output.split(/^ +(?=Running .+ \(.+\)$|Doc-tests \S+$)/m).slice(1);
  return sections.map((text) =>
    parseBinary(/^(?:Running (?:unittests )?)?(.+?)(?: \(.+\))?$/m.exec(text)?.[1] ?? '', text),
  );
}

function parseBinary(name: string, text: string): Binary {
  // Doc tests come in several runs, and what a failed test printed follows each run's lines.
  const runs = text.split(/^(?=running \d+ tests?$)/m).slice(1);
  const cases = runs.flatMap(casesOf);
  const hasFailure = cases.some((test) => test.status === 'failed');
  const isWhole = runs.every(
    (run) =>
      /^test result: /m.test(run) && casesOf(run).length === parseInt(run.slice('running '.length)),
  );
  const crashed =
    /\(signal: \d+/.test(text) || (!hasFailure && /^error: (doc)?test failed/m.test(text));
  return { name, text, isDoc: text.startsWith('Doc-tests'), cases, brokeOff: !isWhole || crashed };
}

function casesOf(run: string): Binary['cases'] {
  const [lines = '', ...details] = run.split(/^(?:failures|successes):$/m);
  const failed = new Set(details.at(-1)?.match(/(?<=^ {4})\S.*/gm));
  const messages = new Map(
    details
      .join('')
      .split(/^---- /m)
      .map((block) => {
        const [title = '', ...rest] = block.split('\n');
        return [
          title.replace(/ stdout ----$/, ''),
          rest.filter((line) => !line.includes('RUST_BACKTRACE')).join('\n'),
        ];
      }),
  );
  const isFinished = /^test result: /m.test(run);
  return [...lines.matchAll(resultLine)].map(([, name = '', word]) => {
    // What a child process prints can come between a name and its result. The list of failures then decides.
    if (word === 'FAILED' || failed.has(name) || (!word && !isFinished))
      return { name, status: 'failed', message: messages.get(name) };
    return { name, status: word === 'ignored' ? 'skipped' : 'passed' };
  });
}
