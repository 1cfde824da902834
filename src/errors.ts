/**
 * A fault that only the user can mend: wrong usage, settings or set-up. Its message says what happened, where, and
 * what to do. It ends a command with exit code 2, and inside a run it pauses the run.
 */
export class UserError extends Error {
  override name = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
