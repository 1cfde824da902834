import { stringify } from 'yaml';
import { formatTests, formatUsage } from '../core/figures.ts';
import { toPrintable } from '../core/printable.ts';
import { joinParagraphs } from '../core/text.ts';
import { type SetupResult, setUpRepository } from '../runs/setup.ts';
import { exit, exitCodes, exitOnInterrupt, printJson, printNotice } from './output.ts';

interface Options {
  repo?: string;
  model?: string;
  budget?: number;
  maxTokens?: number;
  sandbox?: 'auto' | 'none';
  json?: boolean;
}

const sources: Record<SetupResult['source'], string> = {
  detection: 'Detected commands:',
  settings: 'Commands, from your settings:',
  agent: 'Commands that the setup agent found:',
};
const checkResults = { passed: 'passed', failed: 'FAILED', 'cannot-run': 'CANNOT START' };

export async function setUp(options: Options): Promise<never> {
  const { repo, model, budget: budgetUsd, maxTokens, sandbox } = options;
  exitOnInterrupt(() => undefined);
  const result = await setUpRepository(printNotice, {
    folder: process.cwd(),
    repo,
    choice: { model, budgetUsd, maxTokens, sandbox },
  });
  if (options.json) printJson(result);
  else console.log(toPrintable(describe(result)));
  return exit(result.passed ? exitCodes.success : exitCodes.failure);
}

/** The long outputs come first, so that the summary stays on the screen. */
function describe(result: SetupResult): string {
  const { install, test, checks, config, usage } = result;
  const output = result.output?.trim();
  const failedChecks = checks.filter(({ status }) => status !== 'passed');
  const rows = [
    ...install.map((command) => `  install  ${command}`),
    ...test.map((command) => `  test     ${command}`),
    ...checks.map(
      ({ command, status }) =>
        `  check    ${command}  (${checkResults[status as keyof typeof checkResults]})`,
    ),
  ];
  return joinParagraphs(
    // A short output is all in the error.
    output !== undefined && !result.error?.includes(output) && output,
    ...failedChecks.map((check) => `$ ${check.command}\n${check.output.trim()}`),
    rows.length > 0 && [sources[result.source], ...rows].join('\n'),
    result.error ?? undefined,
    config !== null &&
      `They are remembered for this repository. To change or share them, put this in config.yaml:\n\n${stringify(config, { lineWidth: 0 }).trim()}`,
    result.warnings.map((text) => `Warning: ${text}`).join('\n'),
    [
      ...(result.tests ? [`Tests: ${formatTests(result.tests)}`] : []),
      ...(usage.calls > 0 ? [`Model: ${formatUsage(usage)}`] : []),
      describeEnd(result),
    ].join('\n'),
  );
}

function describeEnd({ passed, error, tests }: SetupResult): string {
  if (error) return 'Not ready: the tests do not pass here.';
  if (!passed)
    return 'Not all checks pass. A run requires a detected check only if it passes here.';
  return tests ? 'Ready.' : 'Ready. The repository has no tests yet.';
}
