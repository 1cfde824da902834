import type { SandboxSettings } from '../../core/settings.ts';
import type { CommandOptions, CommandResult } from '../shell.ts';

export interface Sandbox {
  readonly kind: 'bubblewrap' | 'seatbelt' | 'none';
  readonly grants: SandboxSettings['grants'];
  /** Runs a shell command line, and leaves no process behind. */
  run(command: string, confinement: Confinement, limits: Limits): Promise<CommandResult>;
}

export type Limits = Pick<CommandOptions, 'timeoutSeconds' | 'signal'>;

/** All that a command may use. Paths are the same inside as outside, and of two rules the one with the longer path wins. */
export interface Confinement {
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  writable: string[];
  /** Those that do not exist are passed over. */
  readable: string[];
  /** Kept out of sight even if they lie inside something readable. */
  hidden: string[];
  attachments: Attachment[];
  /** The host's whole network, or only these ports of its loopback. */
  network: 'host' | { ports: number[] };
}

/** A file or folder from elsewhere that shows, read-only, at a place inside `cwd`. */
export interface Attachment {
  source: string;
  target: string;
  /** Existing folders directly inside it that tools may write to. What they write is never shared. */
  caches: string[];
  /** Whether a folder may stay at `target` once the command has ended. */
  lasting: boolean;
}
