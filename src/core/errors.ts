import type { PauseDetails } from './run.ts';

/**
 * An error that only the user can fix: wrong usage, settings or set-up. Its message says what happened, where, and
 * what to do. It ends a command with exit code 2, and inside a run it pauses the run.
 */
export class UserError extends Error {
  override name = 'UserError';
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export type Notify = (message: string) => void;

/** A pause that has a remedy of its own, where any other `UserError` is met with a plain retry. */
export class PauseError extends UserError {
  constructor(
    readonly pause: Omit<PauseDetails, 'usage'>,
    message: string,
  ) {
    super(message);
  }
}
