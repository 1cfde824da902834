import { type Check, runChecks } from './doctor-checks.ts';
import { exitCodes } from './exit.ts';
import { say } from './say.ts';
import { commandName, printable, withCommandName } from './view/index.ts';
import { createPainter, type Style } from './view/terminal.ts';

interface Options {
  model?: string;
  sandbox?: 'auto' | 'none';
  json?: boolean;
}

const marks: Record<Check['status'], [Style, string]> = {
  ok: ['green', '✓'],
  warning: ['yellow', '!'],
  failed: ['red', '✗'],
  skipped: ['dim', '–'],
};

export async function doctor({ json, ...choice }: Options): Promise<void> {
  const checks = await runChecks(choice, say);
  const ready = checks.every((check) => check.status !== 'failed');
  console.log(json ? JSON.stringify({ ready, checks }, null, 2) : describe(checks));
  if (!ready) process.exitCode = exitCodes.refused;
}

function describe(checks: Check[]): string {
  const paint = createPainter(process.stdout);
  const width = Math.max(...checks.map((check) => check.name.length));
  const summary = checks.map(({ name, status, detail }) => {
    const text = status === 'failed' ? 'see below' : indent(detail, width + 4);
    return `${paint(...marks[status])} ${name.padEnd(width)}  ${text}`;
  });

  const failed = checks.filter((check) => check.status === 'failed');
  const fixes = failed.map(({ name, detail }) => `${paint('bold', name)}\n  ${indent(detail, 2)}`);
  const verdict =
    fixes.length === 0
      ? `Ready. Start with: ${commandName()} run "WHAT TO BUILD"`
      : `A run cannot start until ${fixes.length === 1 ? 'this is' : `these ${fixes.length} are`} fixed:`;
  return [summary.join('\n'), verdict, ...fixes].join('\n\n');
}

function indent(detail: string, columns: number): string {
  return withCommandName(printable(detail)).replaceAll('\n', `\n${' '.repeat(columns)}`);
}
