export const exitCodes = {
  success: 0,
  failure: 1,
  refused: 2,
  paused: 3,
  interrupted: 130,
  brokenPipe: 141,
} as const;

/** Ends the process once its output is written. Waiting for Temporal's connections to close would only add delay. */
export async function exit(code: number = exitCodes.success): Promise<never> {
  await Promise.all(
    [process.stdout, process.stderr].map(
      (stream) => new Promise((resolve) => stream.write('', resolve)),
    ),
  );
  process.exit(code);
}

/** An interruption is treated as a crash, since a crash costs nothing. */
export function exitOnInterrupt(lastWords: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      lastWords();
      process.exit(exitCodes.interrupted);
    });
  }
}
