import type { PromptSection } from '../../agents/agent.ts';
import { isSecretFile } from '../../core/secrets.ts';
import {
  engineChecks,
  type Finding,
  findOpenReviews,
  isDesignTheBrief,
  type Module,
  type RunState,
} from '../../core/state.ts';
import { formatCodeBlock, joinParagraphs, truncate } from '../../core/text.ts';
import type { Store } from '../../git/store.ts';
import { getFileRole } from '../../verify/locks/roles.ts';
import type { SuiteResult } from '../../verify/results.ts';
import type { Task } from '../stage.ts';
import { isGenerated, quoteSources, quoteTests } from './files.ts';
import { describeRepository } from './repository-map.ts';

/** What an agent's first message is made from. */
export interface PromptInput {
  task: Task;
  module?: Module;
  state: RunState;
  /** The suite's result on the state's commit. */
  checkSuite(): Promise<SuiteResult>;
}

/** Writes one section. `budget` is about how many characters all the optional sections may take. */
type Writer = (store: Store, input: PromptInput, budget: number) => Promise<string>;

const builtInDocuments = ['requirement', 'brief', 'prd', 'design', 'test-plan', 'summary'];
const revisionNotice =
  ' You have written it before, and that version is above: revise it, fix every blocking finding on it, ' +
  'keep what was sound, and submit the whole.';

/** In order of how widely each is shared, so that agents who work in parallel have a long prefix in common. */
const writers: [PromptSection, Writer][] = [
  ['prd', createDocumentWriter('prd', 'PRD')],
  ['design', quoteDesign],
  ['test-plan', createDocumentWriter('test-plan', 'Test plan')],
  ['notes', quoteNotes],
  [
    'map',
    async (store, input, budget) =>
      formatSection('Files in the repository', await describeRepository(store, input, budget)),
  ],
  ['diff', describeChange],
  ['test-report', describeTestReport],
  ['findings', async (_store, input) => describeFindings(input)],
  ['tests', quoteTests],
  ['sources', quoteSources],
];

/** An agent's first message: all that a capable model needs to finish in one reply. */
export async function composePrompt(
  store: Store,
  input: PromptInput,
  budget: number,
): Promise<string> {
  const { task, state } = input;
  const wanted = writers.filter(
    ([section]) => task.reads.includes(section) || (section === 'findings' && task.followsUp),
  );
  const sections = await Promise.all([
    quoteRequirement(store, state),
    ...wanted.map(([, write]) => write(store, input, budget)),
  ]);
  const again = task.revises && task.revises in state.documents ? revisionNotice : '';
  return joinParagraphs(...sections, formatSection('Your task', task.assignment.trim() + again));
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
  return async (store, { state }) => {
    const id = state.documents[artifact];
    return id ? formatSection(title, formatCodeBlock(await store.readText(id), 'markdown')) : '';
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

async function describeTestReport(_store: Store, input: PromptInput): Promise<string> {
  const { counts, details } = await input.checkSuite();
  const summary = counts
    ? `${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped.`
    : 'There are no tests yet.';
  return formatSection('Test report for the code as it stands', `${summary}\n${details}`.trim());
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

const maxFilesDiffed = 300;

/** The whole change and, for a reviewer who has seen it before, what has changed since. */
export async function describeChange(
  store: Store,
  input: PromptInput,
  budget: number,
): Promise<string> {
  const { state, task } = input;
  const reviewed = task.followsUp ? state.reviews[task.followsUp]?.judged : undefined;
  const whole = `# The change\n${await formatDiff(store, input, state.base, budget * (reviewed ? 0.4 : 0.6))}`;
  return reviewed
    ? `${whole}\n\n# What has changed since your review\n${await formatDiff(store, input, reviewed, budget * 0.2)}`
    : whole;
}

/** A diff of the source code first, then as much of the tests as fits. */
async function formatDiff(
  store: Store,
  { state }: PromptInput,
  from: string,
  budget: number,
): Promise<string> {
  const paths = (await store.listChanges(from, state.commit)).map((change) => change.path);
  if (paths.length === 0) return 'Nothing.';
  const readable = paths.filter((path) => !isGenerated(path) && !isSecretFile(path));
  const isSource = (path: string): boolean => getFileRole(path, state.tests.suites) === 'code';
  const [source = '', tests = ''] = await Promise.all(
    [readable.filter(isSource), readable.filter((path) => !isSource(path))].map((group) =>
      group.length > 0 ? store.diff(from, state.commit, group.slice(0, maxFilesDiffed)) : '',
    ),
  );

  const shown = [
    truncate(source, budget),
    truncate(tests, Math.max(budget - source.length, budget / 10)),
  ]
    .filter(Boolean)
    .join('\n');
  const isWhole =
    readable.length === paths.length &&
    paths.length <= maxFilesDiffed &&
    source.length + tests.length <= budget;
  const notice = isWhole
    ? ''
    : `\nNot all of it is shown; read what you need. The changed files: ${truncate(paths.join(', '), 4000)}`;
  return formatCodeBlock(shown, 'diff') + notice;
}
