import { posix } from 'node:path';
import { runUserGit } from './git.ts';

/** How the subjects in a repository's log are written. */
export interface CommitStyle {
  /** `conventional` is `feat: …`, and `area` is `parser: …`. */
  prefix?: 'conventional' | 'area';
  isLowerCase: boolean;
  endsWithPeriod: boolean;
  /** Recent subjects, if they start with a mark that takes judgement, such as a scope or an emoji. */
  examples: string[];
}

const conventionalPrefix =
  /^(feat|fix|docs|style|refactor|perf|tests?|build|ci|chore|revert)(\([^)]*\))?!?: /;
const areaPrefix = /^[\w./*-]+(, ?[\w./-]+)*: /;
const ticketPrefix = /^[A-Z]+-\d+/;
const anyPrefix = /^(\S+: |\[[^\]]+\] |:\w+: |\p{Extended_Pictographic}\S* |[A-Z]+-\d+ )/u;
/** Subjects that a tool wrote, or that every repository starts with. */
const routineSubject = /^(Revert "|Bump |v?\d+\.\d+|(initial|first) commit$|Start the project$)/i;

/** Reads the style of the latest commits up to `head`. A habit is what most of them share. */
export async function readCommitStyle(repo: string, head: string | null): Promise<CommitStyle> {
  const args = ['log', '-40', '--no-merges', '--no-show-signature', '--format=%s'];
  const log = head ? await runUserGit(repo, [...args, head, '--'], { allow: [128] }) : '';
  const subjects = log.split('\n').filter((subject) => subject && !routineSubject.test(subject));
  const isHabit = (holds: (subject: string) => boolean): boolean =>
    subjects.length >= 2 && subjects.filter(holds).length >= 0.6 * subjects.length;

  const style: CommitStyle = {
    isLowerCase: isHabit((subject) => /^\p{Ll}/u.test(subject.replace(anyPrefix, ''))),
    endsWithPeriod: isHabit((subject) => subject.endsWith('.')),
    examples: isHabit((subject) => anyPrefix.test(subject)) ? subjects.slice(0, 8) : [],
  };
  if (isHabit((subject) => conventionalPrefix.test(subject))) style.prefix = 'conventional';
  else if (isHabit((subject) => areaPrefix.test(subject) && !ticketPrefix.test(subject)))
    style.prefix = 'area';
  return style;
}

/** Rewrites a message's subject in the style. `paths` are the files that the commit changes. */
export function applyCommitStyle(style: CommitStyle, message: string, paths: string[]): string {
  const [subject = '', ...body] = message.split('\n');
  const ownPattern = style.prefix === 'conventional' ? conventionalPrefix : anyPrefix;
  const own = ownPattern.exec(subject)?.[0];
  let text = subject.slice(own?.length);
  // Only an ordinary word is changed, and not a name such as README or GitHub.
  if (style.isLowerCase)
    text = text.replace(/^\p{Lu}\p{Ll}*(?= |$)/u, (word) => word.toLowerCase());
  if (style.endsWithPeriod && !text.endsWith('.')) text += '.';
  const choosePrefix = style.prefix === 'conventional' ? chooseType : chooseArea;
  const prefix = own ?? (style.prefix ? `${choosePrefix(paths, text)}: ` : '');
  return [prefix + text, ...body].join('\n');
}

function chooseType(paths: string[], subject: string): string {
  const areAll = (pattern: RegExp): boolean => paths.every((path) => pattern.test(path));
  if (areAll(/(^|\/)\.gitignore$|[.-]lock(\.json|\.yaml)?$/)) return 'chore';
  if (areAll(/^docs?\/|\.(md|rst)$/)) return 'docs';
  if (areAll(/(?<![a-z])(test|spec)s?(?![a-z])/i)) return 'test';
  if (/^(fix|repair|correct)/i.test(subject)) return 'fix';
  return /^(refactor|rename|move|simplify|extract)/i.test(subject) ? 'refactor' : 'feat';
}

/** The folder that the files share, or the name of a lone file. */
function chooseArea(paths: string[]): string {
  const inner = paths.map((path) => path.replace(/^(src|lib|pkg|internal|packages)\//, ''));
  const areas = new Set(inner.map((path) => posix.parse(path.split('/')[0] ?? '').name));
  return areas.size === 1 ? [...areas].join('') : 'all';
}
