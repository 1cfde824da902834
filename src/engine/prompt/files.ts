import { basename, parse } from 'node:path';
import { isSecretFile } from '../../core/secrets.ts';
import { findOpenReviews } from '../../core/state.ts';
import { formatCodeBlock } from '../../core/text.ts';
import type { Store, TreeEntry } from '../../git/store.ts';
import { getFileRole } from '../../verify/locks/roles.ts';
import type { PromptInput } from './compose.ts';

const engineersTestCharacters = { each: 3000, all: 10_000 };
const maxCharacters = 40_000;
const maxFilesRead = 100;
/** A repository of no more files than this is shown whole, as far as it fits. */
const smallRepository = 25;
/** Files that even a small repository leaves out: dot-folders, changelogs, and the instructions, which have a section of their own. */
const seldomNeeded =
  /(^|\/)\.[^/]+\/|(^|\/)(change(log|s)|history|news)(\.(md|rst|txt))?$|^(AGENTS|CLAUDE)\.md$/i;

export function isGenerated(path: string): boolean {
  return /(^|\/)(package-lock\.json|pnpm-lock\.yaml|go\.sum|LICEN[CS]E[^/]*)$|\.(lock|min\.js|map|svg)$/.test(
    path,
  );
}

/** The tests that the agent must meet, its own module's first. */
export async function quoteTests(
  store: Store,
  input: PromptInput,
  budget: number,
): Promise<string> {
  const { state, module, task } = input;
  const tests = (await store.listEntries(state.commit)).filter(
    ({ path }) => getFileRole(path, state.tests.suites) === 'test',
  );
  const mentioned = await findMentions(store, input);
  const names = [module?.name ?? '', ...(module?.files ?? []).map((file) => parse(file).name)]
    .filter(Boolean)
    .map(normalizeWords);
  const namesModule = (text: string): boolean =>
    names.some((name) => normalizeWords(text).includes(name));

  const rankByPath = ({ path }: TreeEntry): number =>
    8 * Number(namesModule(basename(path))) +
    4 * Number(mentioned(path)) +
    Number(state.tests.files.includes(path));
  const relevant = tests
    .filter((entry) => tests.length <= smallRepository || rankByPath(entry) > 0)
    .toSorted((a, b) => rankByPath(b) - rankByPath(a));
  const files = await store.readSmallTexts(relevant.slice(0, maxFilesRead), 1_000_000);
  const rank = (file: (typeof files)[number]): number =>
    rankByPath(file) + 2 * Number(namesModule(file.text));

  // QA writes in these files, and so gets them whole.
  const isQa = 'access' in task && task.access === 'tests';
  const limits = isQa
    ? { each: Infinity, all: Math.min(maxCharacters, budget / 3) }
    : engineersTestCharacters;
  const quoted = quoteWithinLimits(
    files.toSorted((a, b) => rank(b) - rank(a)),
    limits,
  );
  const commands = state.tests.suites.map((suite) => `\`${suite.command}\``).join(', ');
  const lines = commands ? [`The suite runs with ${commands}.`, ...quoted] : quoted;
  return lines.length > 0 ? ['# Tests', ...lines].join('\n') : '';
}

/** Each file's start, for as long as there is room, with a notice of all that is truncated. */
function quoteWithinLimits(
  files: { path: string; text: string }[],
  limits: { each: number; all: number },
): string[] {
  let left = Math.floor(limits.all);
  const quoted: string[] = [];
  const omitted: string[] = [];
  for (const { path, text } of files) {
    const shown = text.slice(0, Math.min(limits.each, left));
    left -= shown.length;
    const notice = `\n[Truncated: ${shown.length} of ${text.length} characters are shown. Use read_file for the rest.]`;
    if (!shown && text) omitted.push(path);
    else
      quoted.push(
        `## ${path}\n${formatCodeBlock(shown)}${shown.length < text.length ? notice : ''}`,
      );
  }
  return omitted.length > 0
    ? [...quoted, `[Left out for length; use read_file: ${omitted.join(', ')}]`]
    : quoted;
}

/** The files that the agent is likeliest to need, whole, so that it need not ask for them. */
export async function quoteSources(
  store: Store,
  input: PromptInput,
  budget: number,
): Promise<string> {
  const { state, module } = input;
  const entries = await store.listEntries(state.commit);
  const sources = entries.filter(
    ({ path }) =>
      getFileRole(path, state.tests.suites) !== 'test' && !isGenerated(path) && !isSecretFile(path),
  );
  const mentioned = await findMentions(store, input);
  const isOneOfMany = module !== undefined && state.modules.length > 1;
  const own = new Set(isOneOfMany ? module.files : state.modules.flatMap(({ files }) => files));
  const nearby = new Set(
    isOneOfMany
      ? state.modules
          .filter(({ name }) => module.dependsOn.includes(name))
          .flatMap(({ files }) => files)
      : (await store.listChanges(state.base, state.commit)).map((change) => change.path),
  );

  const rank = ({ path }: TreeEntry): number =>
    8 * Number(own.has(path)) +
    4 * Number(mentioned(path)) +
    2 * Number(nearby.has(path)) +
    Number(isRootManifest(path));
  const showAll =
    !isOneOfMany &&
    sources.filter(({ path }) => !seldomNeeded.test(path)).length <= smallRepository;
  const relevant = sources.filter(
    (entry) => (showAll && !seldomNeeded.test(entry.path)) || rank(entry) > 0,
  );

  let left = Math.min(maxCharacters, budget / 2);
  const quoted: string[] = [];
  for (const { path, text } of await store.readSmallTexts(
    relevant.toSorted((a, b) => rank(b) - rank(a)).slice(0, maxFilesRead),
    left,
  )) {
    if (text.length > left) continue;
    left -= text.length;
    quoted.push(`## ${path}\n${formatCodeBlock(text)}`);
  }
  return quoted.length > 0 ? ['# Files as they stand', ...quoted].join('\n') : '';
}

/** Returns a test of whether the requirement, the task or an open finding names a file. */
export async function findMentions(
  store: Store,
  { state, task }: PromptInput,
): Promise<(path: string) => boolean> {
  const findings = findOpenReviews(state).flatMap(([, review]) =>
    review.findings.map((finding) => finding.text),
  );
  const text = [
    await store.readText(state.documents.requirement ?? ''),
    task.assignment,
    ...findings,
  ].join(' ');
  const words = new Set(
    text.split(/[^\p{L}\p{N}_./-]+/u).map((word) => word.replace(/^\.\/|\.+$/g, '')),
  );
  return (path) => words.has(path) || (path.includes('.') && words.has(basename(path)));
}

function isRootManifest(path: string): boolean {
  return [
    'package.json',
    'pyproject.toml',
    'requirements.txt',
    'go.mod',
    'Cargo.toml',
    'pom.xml',
  ].includes(path);
}

/** Lower case with single spaces around each word, so that `includes` matches whole words. */
function normalizeWords(text: string): string {
  return ` ${text
    .replaceAll(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;
}
