import { UserError } from '../core/errors.ts';

/** The keys and list positions that lead to a value in a YAML file. */
export type YamlPath = (string | number)[];

export interface Problem {
  file: string;
  line: number;
  column: number;
  /** Any line after the first is general advice, such as the valid choices. */
  message: string;
  path: YamlPath;
}

/** The problems and warnings of several files, collected so that they are reported together. */
export interface Diagnostics {
  problems: Problem[];
  warnings: Problem[];
}

export class InvalidFilesError extends UserError {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super(formatProblems(problems));
    this.problems = problems;
  }
}

const maxShown = 100;
const maxQuoteLength = 60;

export function createDiagnostics(): Diagnostics {
  return { problems: [], warnings: [] };
}

export function createFileProblem(file: string, message: string): Problem {
  return { file, line: 1, column: 1, message, path: [] };
}

export function throwIfAny(problems: Problem[]): void {
  if (problems.length > 0) throw new InvalidFilesError(problems);
}

/** Formats one `file:line:column message` each, in file order. Advice is shown only once. */
function formatProblems(problems: Problem[]): string {
  const files = [...new Set(problems.map((problem) => problem.file))];
  const ordered = problems.toSorted(
    (a, b) =>
      files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line || a.column - b.column,
  );
  const lines = new Set(
    ordered.slice(0, maxShown).flatMap((problem) => formatProblem(problem).split('\n')),
  );
  if (problems.length > maxShown) lines.add(`…and ${problems.length - maxShown} more.`);
  return [...lines].join('\n');
}

export function formatProblem({ file, line, column, message }: Problem): string {
  return `${markControls(file)}:${line}:${column} ${message.split('\n').map(markControls).join('\n')}`;
}

/** Formats a value from a file for a message. */
export function quote(value: unknown): string {
  if (value === null || value === undefined) return 'empty';
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object') return 'a group of keys';
  const text = markControls(String(value));
  return `'${text.length > maxQuoteLength ? `${text.slice(0, maxQuoteLength)}…` : text}'`;
}

/** Replaces each control character with a visible mark, since it is often the error itself. */
function markControls(text: string): string {
  return text.replace(/\p{Cc}/gu, '\uFFFD');
}
