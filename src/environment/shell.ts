import { quote } from 'shell-quote';

export interface CommandOptions {
  timeoutSeconds: number;
  env?: Record<string, string>;
  signal?: AbortSignal;
}

export interface CommandResult {
  /** Null if the command was killed. */
  exitCode: number | null;
  timedOut: boolean;
  /** Standard output and error, merged; head and tail of it if it is very long. */
  output: string;
  /** The command never ran, because the dependencies did not install. The output says why. */
  notInstalled?: true;
}

/** Runs commands confined to one worktree, with its dependencies installed. */
export interface Shell {
  /** The worktree, at the same path inside the sandbox as outside. */
  readonly dir: string;
  /** A private writable folder outside the worktree, at the same path inside as outside; lasts between commands. */
  readonly scratch: string;
  /**
   * Runs a shell command line in `dir`, and leaves no process behind. Dependencies that do not install give a failed
   * result that says so, since an agent can fix a manifest. Throws a `UserError` if a tool is missing.
   */
  run(command: string, options: CommandOptions): Promise<CommandResult>;
  /** Installs the dependencies, and gives the tree's lockfiles as that has brought them up to date. None if it failed. */
  lockfiles(signal: AbortSignal): Promise<Record<string, string>>;
}

/** The text as one word of a command line. */
export function quoteShellWord(text: string): string {
  return /^[\w./=:@+-]+$/.test(text) ? text : quote([text]);
}
