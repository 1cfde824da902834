/** A commit's files, read without a checkout. */
export interface CommitFiles {
  files: string[];
  read(path: string): Promise<string | undefined>;
}

/** What decides which entry of a matrix fits. */
export interface Machine {
  os: 'linux' | 'macos';
  node: string;
  /** As in `3.11`. */
  python?: string | undefined;
}

/** One command of the repository's CI. */
export interface CiStep {
  /**
   * `files` makes a folder or copies a file for the tests of its job, and `build` builds for them.
   * `all` is a script such as `validate`, which may run the tests among other things.
   */
  kind: 'install' | 'files' | 'build' | 'test' | 'check' | 'all';
  /** One line of shell, as written, with the matrix's values filled in. */
  command: string;
  /** Relative to the repository's root; `.` for the root. */
  dir: string;
  /** The variables with a literal value. Secrets and the CI's own paths are left out. */
  env: Record<string, string>;
  /** The file that holds the step. */
  source: string;
  /** The workflow's job, tox's environment, nox's session, make's target or just's recipe. */
  job: string;
  /** The version of Python that a workflow's job sets up, as in `3.12`. */
  python?: string | undefined;
}

/** A job's scripts, each of which may hold several commands. */
export interface CiJob extends Pick<CiStep, 'source' | 'job' | 'python'> {
  /** `title` is what the repository calls the script. */
  scripts: (Pick<CiStep, 'command' | 'dir' | 'env'> & { title?: string })[];
  /** Its other commands are left out. */
  hasOnlyChecks?: boolean;
}
