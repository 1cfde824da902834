import { basename, parse } from 'node:path';
import { isSecretFile } from '../../core/secrets.ts';
import { findOpenReviews, type RunState } from '../../core/state.ts';
import type { Store } from '../../git/store.ts';
import { readReport } from '../../verify/clean-runner.ts';
import { getFileRole } from '../../verify/locks/roles.ts';
import type { PromptInput } from './compose.ts';
import { isGenerated, isProse } from './diff.ts';
import { findDefinedName, type Focus, type LineRange } from './excerpts.ts';

// Which files, and which parts of them, a task is about.

export interface Match {
  path: string;
  line: number;
  text: string;
  isDefinition: boolean;
}

const maxNames = 60;
const maxNamesSearched = 10;
const maxMatchesPerName = 12;
const maxUsesPerFile = 4;
const maxDefiningFiles = 4;
const searchTimeoutMilliseconds = 2000;
/** In backticks, before a bracket, or spelt as only code is: snake_case, camelCase or a.b. */
const codeLike =
  /`[^`\n]{1,200}`|[\w$]{1,80}(?=\()|\b[A-Za-z]{1,40}(?:_\w|(?<=[a-z])[A-Z]|\.[A-Za-z_]{2})[\w.]{0,80}/g;
/** A command-line flag, or a message in quotes. */
const literal = /(?<![\w-])--[a-z][\w-]{1,40}|(?<=(?:^|\W)")\w[^"\n]{11,120}(?=")/g;
const fileName = /[\w./-]{1,200}\.(py|[cm]?[jt]sx?|go|rs|java|kt|md|rst|json|toml|ya?ml|txt)\b/g;

/** The words that say what a task is about, the most specific first. */
async function readTaskText(store: Store, { state, task, module }: PromptInput): Promise<string> {
  const { requirement, brief } = state.documents;
  // A brief names every module's files, and a module's own are in its assignment.
  const isOneOfMany = module !== undefined && state.modules.length > 1;
  const documents = [requirement, isOneOfMany ? undefined : brief].filter((id) => id !== undefined);
  const findings = findOpenReviews(state).flatMap(([, review]) =>
    review.findings.map((finding) => finding.text),
  );
  const texts = await Promise.all(documents.map((id) => store.readText(id)));
  return [task.assignment, ...findings, ...texts].join('\n');
}

/** Returns a test of whether the requirement, the brief, the task or an open finding names a file. */
export async function findMentions(
  store: Store,
  input: PromptInput,
): Promise<(path: string) => boolean> {
  const text = await readTaskText(store, input);
  const words = new Set(
    text.split(/[^\p{L}\p{N}_./-]+/u).map((word) => word.replace(/^\.\/|\.+$/g, '')),
  );
  const paths = new Set(await store.listFiles(input.state.commit));
  // `README.md` means the one at the root, if there is one.
  return (path) =>
    words.has(path) ||
    words.has(/^(README|CHANGELOG)(?=\.\w+$)/.exec(path)?.[0] ?? path) ||
    (path.includes('.') && words.has(basename(path)) && !paths.has(basename(path)));
}

/** Returns what matters in each file, for this task. */
export async function createFocusFinder(
  store: Store,
  input: PromptInput,
): Promise<(path: string) => Promise<Focus>> {
  const { base, commit, reads = [] } = input.state;
  const text = await readTaskText(store, input);
  const names = new Set(listCodeNames(text).slice(0, maxNames));
  const places = [...text.matchAll(/([\w./-]{1,200})(?::|", line )(\d+)/g)];
  const matches = await searchForNames(store, input);
  const changed = new Set((await store.listChanges(base, commit)).map(({ path }) => path));

  return async (path) => {
    const hunks = changed.has(path) ? await listHunks(store, base, commit, path) : [];
    const shift = (line: number): number =>
      hunks.reduce((moved, hunk) => (hunk.oldStart < line ? moved + hunk.growth : moved), line);
    const pointedAt = places
      .filter(([, file = '']) => `/${path}`.endsWith(`/${file}`) || file.endsWith(`/${path}`))
      .map(([, , line]): LineRange => [Number(line), Number(line)]);
    const found = matches.filter((match) => match.path === path && !match.isDefinition);
    const pointed = [...pointedAt, ...hunks.map(({ lines }) => lines)];
    // A reviewer needs only the code around the change.
    if (input.task.reads.includes('diff')) return { pointed, names: new Set(), read: [], uses: [] };
    return {
      pointed,
      names,
      uses: found.map(({ line }): LineRange => [line, line]),
      // Most reading is done before the first change.
      read: reads.flatMap(({ path: file, lines }): LineRange[] =>
        file === path && lines ? [[shift(lines[0]), shift(lines[1])]] : [],
      ),
    };
  };
}

async function listHunks(
  store: Store,
  from: string,
  to: string,
  path: string,
): Promise<{ oldStart: number; growth: number; lines: LineRange }[]> {
  const args = ['--literal-pathspecs', 'diff-tree', '-p', '-U0', from, to, '--', path];
  const headers = (await store.git(args)).matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm);
  return [...headers].map(([, oldStart, oldCount = '1', start, count = '1']) => ({
    oldStart: Number(oldStart),
    growth: Number(count) - Number(oldCount),
    lines: [Number(start), Number(start) + Math.max(Number(count) - 1, 0)],
  }));
}

function listCodeNames(text: string): string[] {
  const pieces = text.slice(0, 100_000).replaceAll(fileName, ' ').match(codeLike) ?? [];
  return [...new Set(pieces.flatMap((piece) => piece.match(/[A-Za-z_$][\w$]{2,}/g) ?? []))];
}

const searches = new WeakMap<RunState, Promise<Match[]>>();

/** Where the names in the requirement occur: the searches that an agent would make first. None once someone has explored. */
export async function searchForNames(store: Store, { state }: PromptInput): Promise<Match[]> {
  if (state.brief || state.reads?.length) return [];
  const searching = searches.get(state) ?? searchRepository(store, state);
  searches.set(state, searching);
  return searching;
}

async function searchRepository(store: Store, state: RunState): Promise<Match[]> {
  const requirement = await store.readText(state.documents.requirement ?? '');
  const isTest = await findTestFiles(store, state);
  const signal = AbortSignal.timeout(searchTimeoutMilliseconds);

  async function search(name: string): Promise<Match[]> {
    const args = ['grep', '-z', '-I', '-n', '-w', '-F', '-m100', '-e', name, state.commit];
    // In a huge repository the agent is better served by starting without this.
    const output = await store.git(args, { allow: [1], signal }).catch((error: unknown) => {
      if (signal.aborted) return '';
      throw error;
    });
    const matches = output.split('\n').flatMap((found): Match[] => {
      const [where = '', line, text = ''] = found.split('\0');
      const path = where.slice(state.commit.length + 1);
      if (!line || text.length > 300 || isGenerated(path) || isSecretFile(path)) return [];
      return [
        { path, line: Number(line), text, isDefinition: findDefinedName(text, path) === name },
      ];
    });
    const definitions = matches.filter((match) => match.isDefinition);
    if (matches.length <= maxMatchesPerName) return matches;
    const files = new Set(definitions.map(({ path }) => path));
    if (files.size > maxDefiningFiles) return [];
    const inTests = matches.filter(({ path }) => isTest(path));
    const inCode = matches.filter(({ path }) => !isTest(path) && !isProse(path));
    return [
      ...(files.size > 0 ? definitions : sampleMatches(inCode)).slice(0, maxMatchesPerName),
      ...sampleMatches(inTests),
    ];
  }
  const literals = requirement.slice(0, 100_000).match(literal) ?? [];
  // A capitalised word is a class or a component if a file is named after it.
  const stems = new Set(
    (await store.listFiles(state.commit))
      .filter((path) => !isProse(path))
      .map((path) => parse(path).name),
  );
  const classes =
    requirement.match(/\b[A-Z][a-z\d]{2,}\b/g)?.filter((word) => stems.has(word)) ?? [];
  // A word in capitals may start the name of one or two, as COALESCE does `CoalesceFunction`.
  const started = [...new Set(requirement.match(/\b[A-Z]{4,}\b/g))]
    .slice(0, maxNamesSearched)
    .map((word) => [...stems].filter((stem) => stem.toUpperCase().startsWith(word)))
    .flatMap((found) => (found.length <= 2 ? found : []));
  const names = [...new Set([...listCodeNames(requirement), ...literals, ...classes, ...started])];
  return (await Promise.all(names.slice(0, maxNamesSearched).map(search))).flat();
}

/** The first few matches in each of the files that have the most. */
function sampleMatches(matches: Match[]): Match[] {
  return listMostMatched(matches).flatMap((path) =>
    matches.filter((match) => match.path === path).slice(0, maxUsesPerFile),
  );
}

/** The two files with the most matches. */
export function listMostMatched(matches: Match[]): string[] {
  const count = (path: string): number => matches.filter((match) => match.path === path).length;
  return [...new Set(matches.map(({ path }) => path))]
    .toSorted((a, b) => count(b) - count(a))
    .slice(0, 2);
}

/** Returns a test of whether a file is a test: named like one, or collected by the runner. */
export async function findTestFiles(
  store: Store,
  { tests }: RunState,
): Promise<(path: string) => boolean> {
  const reports = await Promise.all([tests.baseline, tests.red].map((id) => readReport(store, id)));
  const collected = new Set(
    reports
      .flatMap((report) => [...(report?.cases ?? []), ...(report?.loadErrors ?? [])])
      .map(({ file }) => file),
  );
  return (path) => {
    const role = getFileRole(path, tests.suites);
    if (role === 'test' || role === 'settings') return role === 'test';
    // Rust's unit tests and Python's doctests are inside the source code.
    if (role === 'code' && /\.(rs|py)$/.test(path)) return false;
    return collected.has(path) || (role === 'test-support' && tests.files.includes(path));
  };
}
