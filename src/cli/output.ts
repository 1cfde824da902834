import { toPrintableLine } from '../core/printable.ts';
import { insertCommandName } from './view/command-name.ts';

// How a command prints, and how it ends.

export const exitCodes = {
  success: 0,
  failure: 1,
  refused: 2,
  paused: 3,
  interrupted: 130,
  brokenPipe: 141,
} as const;

/** Prints one line of progress or warning, on stderr. */
export function printNotice(text: string): void {
  console.error(insertCommandName(toPrintableLine(text)));
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/**
 * Ends the process once its output is written. Waiting for Temporal's connections to close would
 * only add delay.
 */
export async function exit(code: number = exitCodes.success): Promise<never> {
  await Promise.all(
    [process.stdout, process.stderr].map(
      (stream) => new Promise((resolve) => stream.write('', resolve)),
    ),
  );
  process.exit(code);
}

/** Exits at once on Ctrl-C and similar signals. That is like a crash, and a crash costs nothing. */
export function exitOnInterrupt(beforeExit: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      beforeExit();
      process.exit(exitCodes.interrupted);
    });
  }
}
