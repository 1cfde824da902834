import type { PromptSection } from '../../agents/agent.ts';
import {
  engineChecks,
  type Finding,
  findOpenReviews,
  isDesignTheBrief,
  type Module,
  type RunState,
} from '../../core/state.ts';
import { formatCodeBlock, joinParagraphs, pluralize, truncate } from '../../core/text.ts';
import type { Store } from '../../git/store.ts';
import { type Part, toParts } from '../../models/message.ts';
import { allowedFailuresDocument, readAllowedFailures } from '../../verify/expectations.ts';
import type { SmokeResult, SuiteResult } from '../../verify/results.ts';
import type { Task } from '../stage.ts';
import { formatDiff } from './diff.ts';
import { quoteSources, quoteTests } from './files.ts';
import { describeRepository } from './repository-map.ts';

/** What an agent's first message is made from. */
export interface PromptInput {
  task: Task;
  module?: Module;
  state: RunState;
  /** The commands that must pass beside the tests. */
  listChecks?(): Promise<string[]>;
  /** The suite's result on the state's commit. */
  checkSuite(): Promise<SuiteResult>;
  /** What a reviewer of the change must decide on, beyond the diff. */
  describeRisks?(): Promise<string>;
  checkSmoke(): Promise<SmokeResult>;
  /** Hides the secrets in a text. */
  redact(text: string): Promise<string>;
}

/** Writes one section. `budget` is about how many characters all the optional sections may take. */
type Writer = (store: Store, input: PromptInput, budget: number) => Promise<string>;

const builtInDocuments = [
  'requirement',
  'brief',
  'prd',
  'design',
  'test-plan',
  'summary',
  allowedFailuresDocument,
];
const revisionNotice =
  ' You have written it before, and that version is above: revise it, fix every blocking finding on it, ' +
  'keep what was sound, and submit the whole.';

/** The sections that stay the same from one task of a role to the next. */
const documentWriters: [PromptSection, Writer][] = [
  ['prd', createDocumentWriter('prd', 'PRD')],
  ['design', quoteDesign],
  ['test-plan', createDocumentWriter('test-plan', 'Test plan')],
  ['notes', quoteNotes],
];

const quoteMap: Writer = async (store, input, budget) =>
  formatSection('Files in the repository', await describeRepository(store, input, budget));

const taskWriters: [PromptSection, Writer][] = [
  ['diff', describeChange],
  ['diff', describeRisks],
  ['summaries', async (_store, input) => describeEarlierWork(input)],
  ['test-report', describeTestReport],
  ['findings', async (_store, input) => describeFindings(input)],
  ['tests', quoteTests],
];

/**
 * An agent's first message: all that a capable model needs to finish in one reply. What it shares with
 * other agents comes first, and ends at a cache breakpoint.
 */
export async function composePrompt(
  store: Store,
  input: PromptInput,
  budget: number,
): Promise<Part[]> {
  const { task, state, module } = input;
  const write = (writers: [PromptSection, Writer][], given = input): Promise<string>[] =>
    writers
      .filter(([name]) => task.reads.includes(name) || (name === 'findings' && task.followsUp))
      .map(([, writer]) => writer(store, given, budget));
  const sources = (which: 'all' | 'shared' | 'own'): [PromptSection, Writer] => [
    'sources',
    (_store, given) => quoteSources(store, given, budget, which),
  ];

  const isOneOfMany = module !== undefined && state.modules.length > 1;
  const common = { ...input, module: undefined, task: { ...task, assignment: '' } };
  const groups = [
    [quoteRequirement(store, state), ...write(documentWriters)],
    isOneOfMany ? write([['map', quoteMap], sources('shared')], common) : [],
    write(
      isOneOfMany
        ? [...taskWriters, sources('own')]
        : [['map', quoteMap], ...taskWriters, sources('all')],
    ),
  ];
  const [documents, shared, own] = await Promise.all(
    groups.map(async (sections) => joinParagraphs(...(await Promise.all(sections)))),
  );
  const again = task.revises && task.revises in state.documents ? revisionNotice : '';
  return [
    ...[documents, shared].flatMap((text): Part[] =>
      text ? [{ type: 'text', text, breakpoint: true }] : [],
    ),
    ...(task.reads.includes('screenshots') ? await showPages(store, input) : []),
    ...toParts(joinParagraphs(own, formatSection('Your task', task.assignment.trim() + again))),
  ];
}

function formatSection(title: string, body: string): string {
  return body ? `# ${title}\n${body}` : '';
}

async function quoteRequirement(store: Store, { documents, answers }: RunState): Promise<string> {
  const clarified = answers.map(
    ({ question, answer }) => `The requester was asked: ${question}\nThey answered: ${answer}`,
  );
  return formatSection(
    'Requirement',
    [formatCodeBlock(await store.readText(documents.requirement ?? '')), ...clarified].join('\n'),
  );
}

function createDocumentWriter(artifact: string, title: string): Writer {
  return async (store, { state }, budget) => {
    const id = state.documents[artifact];
    if (!id) return '';
    const text = await store.readText(id);
    const shown = artifact === 'earlier change' ? truncate(text, budget / 5) : text;
    return formatSection(title, formatCodeBlock(shown, 'markdown'));
  };
}

async function quoteDesign(store: Store, input: PromptInput, budget: number): Promise<string> {
  const modules = input.state.modules.map(
    ({ name, tier, files, dependsOn }) =>
      `- ${name} (${tier}): ${files.join(', ')}${dependsOn.length > 0 ? `; depends on ${dependsOn.join(', ')}` : ''}`,
  );
  const documents = await Promise.all([
    createDocumentWriter('brief', 'Brief')(store, input, budget),
    isDesignTheBrief(input.state)
      ? ''
      : createDocumentWriter('design', 'Design')(store, input, budget),
  ]);
  const text = joinParagraphs(...documents);
  return modules.length > 0 ? `${text}\nModules:\n${modules.join('\n')}` : text;
}

/** Documents from the user's own stages, and from an earlier run that this one follows up. */
async function quoteNotes(store: Store, input: PromptInput, budget: number): Promise<string> {
  const names = Object.keys(input.state.documents).filter(
    (name) => !builtInDocuments.includes(name),
  );
  return (
    await Promise.all(
      names.map((name) => createDocumentWriter(name, `Document: ${name}`)(store, input, budget)),
    )
  ).join('\n\n');
}

async function describeTestReport(store: Store, input: PromptInput): Promise<string> {
  const [{ counts, details, onlyFiles, report }, allowed] = await Promise.all([
    input.checkSuite(),
    readAllowedFailures(store, input.state),
  ]);
  const summary = counts
    ? `${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped.`
    : 'There are no tests yet.';
  const lines = [
    onlyFiles
      ? `${counts ? `Of the tests that this change concerns, ${summary} ` : ''}The engine runs the whole suite itself, so you need not.`
      : summary,
    ...(report?.exitCodeOnly ?? []).map(
      (command) => `Only the exit code of \`${command}\` is read, and it counts as one test.`,
    ),
    details,
    allowed?.length &&
      `These failed before the change, and the user allows them to, so they are no finding:\n${truncate(allowed.join('\n'), 3000)}`,
  ];
  return formatSection('Test report for the code as it stands', lines.filter(Boolean).join('\n'));
}

async function describeRisks(_store: Store, input: PromptInput): Promise<string> {
  const text = input.task.followsUp && (await input.describeRisks?.());
  return formatSection('For you to decide', text ?? '');
}

/** The smoke check's screenshots of the code as it stands. */
async function showPages(store: Store, input: PromptInput): Promise<Part[]> {
  const { pages = [] } = input.state.smoke?.pages?.length ? await input.checkSmoke() : {};
  const shown = pages.filter(({ screenshot }) => screenshot);
  if (shown.length === 0) return [];
  const images = shown.map(async ({ screenshot = '' }): Promise<Part> => ({
    type: 'image',
    mediaType: 'image/png',
    data: await store.readText(screenshot),
  }));
  // A journal keeps a message's images after all its text.
  const caption = `This message ends with ${pluralize(shown.length, 'screenshot')} of the product, just after it was started. In order:\n${shown.map(({ url }) => url).join('\n')}`;
  return [...toParts(formatSection('Screenshots', caption)), ...(await Promise.all(images))];
}

function describeEarlierWork({ state: { summaries = [] } }: PromptInput): string {
  const entries = summaries.map(
    ({ stage, text, changed }) =>
      `The ${stage} stage, which changed ${pluralize(changed, 'file')}:\n${formatCodeBlock(text)}`,
  );
  return formatSection('What the engineers have reported so far, oldest first', entries.join('\n'));
}

const subjectNames: Record<string, string> = { prd: 'PRD', 'test-plan': 'test plan' };

/** What reviewers and checks have found that this agent should know, whether to fix it, to check it again or to work around it. */
function describeFindings({ task, state }: PromptInput): string {
  const own = task.followsUp ? state.reviews[task.followsUp] : undefined;
  const sections = own
    ? [
        `# Your earlier review (round ${own.round})\n${formatFindings(own.findings) || 'You had no findings.'}`,
      ]
    : [];

  for (const [check, { subject, findings }] of findOpenReviews(state)) {
    const toFix = subject === task.revises;
    // Whoever needs the engine's checks otherwise gets a fresh report.
    if (check === task.followsUp || (engineChecks.includes(check) && !toFix)) continue;
    const about = `the ${subjectNames[subject] ?? subject}, from ${check === 'approval' ? 'the requester' : check}`;
    sections.push(
      `# ${toFix ? `Findings on ${about}, for you to fix` : `Findings still open on ${about}`}\n${formatFindings(findings)}`,
    );
  }

  const decisions = state.rulings.map(
    ({ test, upheld, explanation }) =>
      `- ${test}: ${upheld ? 'the test was corrected' : 'the test stands'}. ${explanation}`,
  );
  if (decisions.length > 0)
    sections.push(`# QA's decisions on disputed tests\n${decisions.join('\n')}`);
  return sections.join('\n\n');
}

function formatFindings(findings: Finding[]): string {
  return findings.map(({ severity, text }) => `- [${severity}] ${text}`).join('\n');
}

/** The whole change and, for a reviewer who has seen it before, what has changed since. */
async function describeChange(
  store: Store,
  { state, task }: PromptInput,
  budget: number,
): Promise<string> {
  const diff = (from: string, share: number): Promise<string> =>
    formatDiff(store, { from, to: state.commit, suites: state.tests.suites }, budget * share);
  const reviewed = task.followsUp ? state.reviews[task.followsUp]?.judged : undefined;
  const added = state.smoke?.files.join(', ');
  const smoke = added ? `A release engineer added the smoke check: ${added}.\n` : '';
  const whole = `# The change\n${smoke}${await diff(state.base, reviewed ? 0.4 : 0.6)}`;
  return reviewed
    ? `${whole}\n\n# What has changed since your review\n${await diff(reviewed, 0.2)}`
    : whole;
}
