import { basename, parse } from 'node:path';
import { isSecretFile } from '../../core/secrets.ts';
import { formatCodeBlock, truncate } from '../../core/text.ts';
import type { Store, TreeEntry } from '../../git/store.ts';
import { readReport } from '../../verify/clean-runner.ts';
import { describeFailures } from '../../verify/runners/failure-messages.ts';
import type { PromptInput } from './compose.ts';
import { findEvenShare, isGenerated, isProse, looksGenerated } from './diff.ts';
import { quoteParts, quoteStart, quoteWhole } from './excerpts.ts';
import {
  createFocusFinder,
  findMentions,
  findTestFiles,
  listMostMatched,
  type Match,
  searchForNames,
} from './relevance.ts';

/** A prompt's budget, in characters, with a window of 32,000 tokens. */
const smallBudget = 33_000;
const smallTestRoom = { each: 3000, all: 10_000 };
/** A longer file is quoted in parts, if some can be told to matter. */
const maxWholeLength = 16_000;
/** The same for a reviewer, who has the diff as well. */
const maxWholeLengthBesideDiff = 4000;
const maxPartsLength = 24_000;
const maxBackgroundLength = 40_000;
const fewTests = 3;
const changelogLength = 2000;
const minQuoteLength = 500;
const maxFilesRead = 100;
const maxFileBytes = 2_000_000;
/** A repository of no more files than this is shown whole, as far as it fits. */
const smallRepository = 25;
/** Files that even a small repository leaves out: dot-folders, and the instructions, which have a section of their own. */
const seldomNeeded = /(^|\/)\.[^/]+\/|^(AGENTS|CLAUDE)\.md$/;
const changelog = /(^|\/)(change(log|s)|history|news)(\.(md|rst|txt))?$/i;
const rootManifests = [
  'package.json',
  'pyproject.toml',
  'requirements.txt',
  'go.mod',
  'Cargo.toml',
  'pom.xml',
];

/** The tests that the agent must meet: how QA's new ones fail, then those, then the others that concern it. */
export async function quoteTests(
  store: Store,
  input: PromptInput,
  budget: number,
): Promise<string> {
  const { state, module, task } = input;
  const isTest = await findTestFiles(store, state);
  const tests = (await store.listEntries(state.commit)).filter(
    ({ path }) => isTest(path) && !isSecretFile(path),
  );
  const mentioned = await findMentions(store, input);
  const wasRead = new Set(state.reads?.map(({ path }) => path));
  const names = [module?.name ?? '', ...(module?.files ?? []).map((file) => parse(file).name)]
    .filter(Boolean)
    .map(normalizeWords);
  const namesModule = (text: string): boolean =>
    names.some((name) => normalizeWords(text).includes(name));

  const isOwn = (path: string): boolean => state.tests.files.includes(path);
  const isNameTelling = tests.filter(({ path }) => namesModule(basename(path))).length <= fewTests;
  const using = listMostMatched(
    (await searchForNames(store, input)).filter(({ path }) => isTest(path)),
  );

  const rankByPath = ({ path }: TreeEntry): number =>
    16 * Number(isOwn(path)) +
    8 * Number((isNameTelling || isOwn(path)) && namesModule(basename(path))) +
    4 * Number(mentioned(path) || using.includes(path)) +
    Number(wasRead.has(path));
  const wantsExamples = 'access' in task && !state.brief && tests.length <= smallRepository;
  const relevant = tests
    .filter((entry) => rankByPath(entry) > 0 || wantsExamples)
    .toSorted((a, b) => rankByPath(b) - rankByPath(a));
  const isFew = tests.length <= fewTests;
  const files = await store.readSmallTexts(
    (relevant.length === 0 && isFew ? tests : relevant).slice(0, maxFilesRead),
    maxFileBytes,
  );
  const rank = (file: (typeof files)[number]): number =>
    rankByPath(file) + 2 * Number(namesModule(file.text));

  // QA writes in these files, and so gets the most of them.
  const isQa = 'access' in task && task.access === 'tests';
  let room = budget <= smallBudget ? smallTestRoom : { each: budget / 10, all: budget / 4 };
  if (isQa) room = { each: budget / 3, all: budget / 3 };

  const quote = await createQuoter(store, input);
  const quoted: string[] = [];
  const omitted: string[] = [];
  let left = room.all;
  for (const file of files.toSorted((a, b) => rank(b) - rank(a))) {
    // A test that nothing points at is only an example, and a few will do.
    const spare = rank(file) > 0 || isFew ? left : left - (room.all - smallTestRoom.all);
    const space = Math.min(room.each, spare);
    if (space < Math.min(file.text.length, minQuoteLength)) {
      omitted.push(file.path);
      continue;
    }
    const text = await quote(file, space, isQa ? maxWholeLength : maxWholeLengthBesideDiff);
    quoted.push(text);
    left -= Math.min(text.length, space, file.text.length);
  }

  const lines = [
    ...(await describeCommands(input)),
    isQa ? '' : await describeRedTests(store, input, room.each),
    ...quoted,
    describeOmitted(omitted),
  ].filter(Boolean);
  return lines.length > 0 ? ['# Tests', ...lines].join('\n') : '';
}

async function describeCommands({ state, listChecks }: PromptInput): Promise<string[]> {
  const format = (commands: string[]): string =>
    [...new Set(commands)].map((command) => `\`${command}\``).join(', ');
  const suites = format(state.tests.suites.map((suite) => suite.command));
  const checks = format((await listChecks?.()) ?? []);
  return [
    suites &&
      `These commands judge the work, from the root of a clean checkout with no network, and each must exit with 0: ${suites}.`,
    checks &&
      `The engine also formats the change and runs these checks, so you need not, and your shell may lack their tools: ${checks}. You will be told if one fails because of the change.`,
  ];
}

/** How QA's tests failed before the work, for an engineer who is about to do it. */
async function describeRedTests(
  store: Store,
  { state: { tests }, task }: PromptInput,
  room: number,
): Promise<string> {
  const toPass = tests.red ?? (tests.failing === 'fix' ? tests.baseline : null);
  const red = task.intent === 'create' ? await readReport(store, toPass) : null;
  if (!red) return '';
  const mustPass = ({ file }: { file: string | null }): boolean =>
    tests.failing !== 'allow' || file === null || tests.files.includes(file);
  const failures = describeFailures(
    { ...red, cases: red.cases.filter(mustPass), loadErrors: red.loadErrors.filter(mustPass) },
    Math.min(room, 8000),
  );
  return failures && `These fail until the work is done:\n${formatCodeBlock(failures)}`;
}

/**
 * The files of the task, each whole or in parts, and then what earlier agents read and what else may help.
 * Where modules are built in parallel, `which` splits them into what all agents get and the module's own.
 */
export async function quoteSources(
  store: Store,
  input: PromptInput,
  budget: number,
  which: 'all' | 'shared' | 'own' = 'all',
): Promise<string> {
  const { needed, helpful, matches } = await chooseSources(store, input, which);
  const entries = [...needed, ...helpful].slice(0, maxFilesRead);
  const texts = new Map(
    (await store.readSmallTexts(entries, maxFileBytes))
      .filter(({ path, text }) => !looksGenerated(path, text))
      .map((file) => [file.path, file]),
  );
  const quote = await createQuoter(store, input);
  const maxWhole = input.task.reads.includes('diff') ? maxWholeLengthBesideDiff : maxWholeLength;
  const quoted = new Map<string, string>();
  let left = budget / (which === 'all' ? 2 : 4);

  // The files of the task share the room, so that a long one cannot crowd out another.
  const files = needed.flatMap(({ path }) => texts.get(path) ?? []);
  const lengths = await Promise.all(
    files.map(async (file) =>
      Math.min((await quote(file, left, maxWhole)).length, file.text.length),
    ),
  );
  const share = Math.min(Math.max(findEvenShare(lengths, left), minQuoteLength), left);
  for (const [index, file] of files.entries()) {
    const length = Math.min(lengths[index] ?? 0, share);
    if (length > left) continue;
    quoted.set(file.path, await quote(file, share, maxWhole));
    left -= length;
  }

  left = Math.min(left, maxBackgroundLength);
  for (const file of helpful.flatMap(({ path }) => texts.get(path) ?? [])) {
    if (left < Math.min(file.text.length, minQuoteLength)) continue;
    const text = await quote(file, Math.min(left, maxWholeLength), maxWhole / 2);
    quoted.set(file.path, text);
    left -= text.length;
  }

  const omitted = [...needed, ...helpful]
    .map(({ path }) => path)
    .filter((path) => !quoted.has(path));
  const found = matches.map(({ path, line, text }) => `${path}:${line}:${text.trim()}`).join('\n');
  const lines = [
    ...quoted.values(),
    describeOmitted(omitted),
    found &&
      `Where the requirement's names occur:\n${formatCodeBlock(truncate(found, budget / 25))}`,
  ].filter(Boolean);
  const title = which === 'own' ? '# Files of your module' : '# Files as they stand';
  return lines.length > 0 ? [title, ...lines].join('\n') : '';
}

interface Choice {
  /** The files of the task. */
  needed: TreeEntry[];
  /** Others, the likeliest to be wanted first. */
  helpful: TreeEntry[];
  matches: Match[];
}

async function chooseSources(
  store: Store,
  input: PromptInput,
  which: 'all' | 'shared' | 'own',
): Promise<Choice> {
  const { state, module, task } = input;
  const isTest = await findTestFiles(store, state);
  // The docs that the engineers are to update say nothing of the new behaviour yet.
  const isOfNoUseToQa = (path: string): boolean =>
    'access' in task &&
    task.access === 'tests' &&
    isProse(path) &&
    state.modules.some(({ files }) => files.includes(path));
  const sources = (await store.listEntries(state.commit)).filter(
    ({ path }) => !isTest(path) && !isGenerated(path) && !isSecretFile(path),
  );
  const pick = (test: (path: string) => boolean): TreeEntry[] =>
    sources.filter(({ path }) => test(path) && !isOfNoUseToQa(path));
  const combine = (needed: TreeEntry[], ...others: TreeEntry[][]): Choice => ({
    needed: [...new Set(needed)],
    helpful: [...new Set(others.flat())].filter((entry) => !needed.includes(entry)),
    matches: [],
  });
  const changes = await store.listChanges(state.base, state.commit);
  // A new file is in the diff whole.
  if (task.reads.includes('diff'))
    return combine(
      [],
      pick(
        (path) => !isProse(path) && changes.some((change) => change.path === path && change.before),
      ),
    );

  const mentioned = pick(await findMentions(store, input));
  const designed = pick((path) => state.modules.some(({ files }) => files.includes(path)));
  const read = pick((path) => state.reads?.some((each) => each.path === path) === true);
  const manifests = pick((path) => rootManifests.includes(path));
  const shared = [...read, ...manifests].filter((entry) => !designed.includes(entry));
  if (which === 'shared') return combine([], shared);
  if (which === 'own') {
    const used = state.modules.filter(({ name }) => module?.dependsOn.includes(name));
    const own = pick((path) => module?.files.includes(path) === true);
    return combine(
      [...own, ...mentioned.filter((entry) => !shared.includes(entry))],
      pick((path) => used.some(({ files }) => files.includes(path))),
    );
  }

  const changed = pick((path) => changes.some((change) => change.path === path));
  const isUsual = (path: string): boolean => !seldomNeeded.test(path) && !changelog.test(path);
  // Measured alike for every role, so that QA gets no more than the lead had.
  const usual = sources.filter(({ path }) => isUsual(path));
  if (usual.length <= smallRepository && (await isShort(store, usual)))
    return combine([...designed, ...mentioned], changed, read, manifests, pick(isUsual));

  const matches = await searchForNames(store, input);
  const defining = pick((path) =>
    matches.some((match) => match.path === path && match.isDefinition),
  );
  const using = pick((path) => !isProse(path) && matches.some((match) => match.path === path));
  return {
    ...combine([...designed, ...mentioned, ...changed], defining, using, read, manifests),
    matches,
  };
}

async function isShort(store: Store, entries: TreeEntry[]): Promise<boolean> {
  const files = await store.readSmallTexts(entries, maxFileBytes);
  return files.reduce((length, { text }) => length + text.length, 0) <= 2 * maxBackgroundLength;
}

type Quoter = (
  file: { path: string; text: string },
  room: number,
  maxWhole: number,
) => Promise<string>;

/** Quotes a file in `room` characters: whole if it is short, else the parts that matter, else as much as fits. */
async function createQuoter(store: Store, input: PromptInput): Promise<Quoter> {
  const findFocus = await createFocusFinder(store, input);
  return async ({ path, text: original }, room, maxWhole) => {
    const isChangelog = changelog.test(path);
    if (original.length <= Math.min(room, isChangelog ? changelogLength : maxWhole))
      return quoteWhole(path, original);
    // A secret that is cut in two might not be recognised afterwards.
    const text = await input.redact(original);
    // What is new in a changelog is at its top.
    if (isChangelog && text.length > changelogLength)
      return quoteStart(path, text, Math.min(room, changelogLength));
    const parts = quoteParts(path, text, await findFocus(path), Math.min(room, maxPartsLength));
    const savesLittle = !parts || parts.length > text.length * 0.7;
    if (text.length <= room && savesLittle) return quoteWhole(path, text);
    return parts ?? quoteStart(path, text, Math.min(room, maxWholeLength));
  };
}

function describeOmitted(paths: string[]): string {
  return paths.length > 0
    ? `[Left out for length; use read_file: ${truncate(paths.join(', '), 2000)}]`
    : '';
}

/** Lower case with single spaces around each word, so that `includes` matches whole words. */
function normalizeWords(text: string): string {
  return ` ${text
    .replaceAll(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;
}
