import type { Material, Task } from '../../registry/context.ts';
import type { Module, RunState } from '../../registry/state.ts';
import { clipped, fenced, paragraphs } from '../../text.ts';
import { symlinkMode } from '../../workspace/store.ts';
import { checkSuite } from '../green/suite.ts';
import type { Scope } from '../scope.ts';
import { describeChange } from './diff.ts';
import { quoteSources, quoteTests } from './files.ts';
import { describeFindings } from './findings.ts';
import { repositoryMap } from './repository-map.ts';

export interface Briefing {
  task: Task;
  module?: Module;
  state: RunState;
}

/** `room` is about how many characters all the optional material may take. */
type Writer = (scope: Scope, briefing: Briefing, room: number) => Promise<string>;

const mostInstructions = 32_000;
const builtInDocuments = ['requirement', 'prd', 'design', 'test-plan', 'summary'];
const revisionNotice =
  ' You have written it before, and that version is above: revise it, mend every blocking finding on it, ' +
  'keep what was sound, and submit the whole.';

/** In order of how widely each is shared, so that agents who work side by side have a long prefix in common. */
const writers: [Material, Writer][] = [
  ['prd', document('prd', 'PRD')],
  ['design', design],
  ['test-plan', document('test-plan', 'Test plan')],
  ['notes', notes],
  [
    'map',
    async (scope, briefing, room) =>
      section('Files in the repository', await repositoryMap(scope, briefing, room)),
  ],
  ['diff', describeChange],
  ['test-report', testReport],
  ['findings', async (_scope, briefing) => describeFindings(briefing)],
  ['tests', quoteTests],
  ['sources', quoteSources],
];

/** An agent's first message: all that a capable model needs to finish in one reply. */
export async function composePrompt(
  scope: Scope,
  briefing: Briefing,
  room: number,
): Promise<string> {
  const { task, state } = briefing;
  const wanted = writers.filter(
    ([material]) => task.reads.includes(material) || (material === 'findings' && task.followsUp),
  );
  const sections = await Promise.all([
    repositoryInstructions(scope, state, room),
    requirement(scope, state),
    ...wanted.map(([, write]) => write(scope, briefing, room)),
  ]);
  const again = task.revises && task.revises in state.documents ? revisionNotice : '';
  return paragraphs(...sections, section('Your task', task.assignment.trim() + again));
}

function section(title: string, body: string): string {
  return body ? `# ${title}\n${body}` : '';
}

/** From the base commit, so that no agent can write instructions for those that follow it. */
async function repositoryInstructions(
  { store }: Scope,
  { start }: RunState,
  room: number,
): Promise<string> {
  const entries = await store.entries(start);
  // One is often a link to the other.
  const file = ['AGENTS.md', 'CLAUDE.md'].flatMap((name) =>
    entries.filter(({ path, mode }) => path === name && mode !== symlinkMode),
  )[0];
  if (!file) return '';
  const text = clipped(await store.readText(file.id), Math.min(mostInstructions, room / 3));
  return section(`The repository's instructions (${file.path})`, fenced(text));
}

async function requirement({ store }: Scope, { documents, answers }: RunState): Promise<string> {
  const clarified = answers.map(
    ({ question, answer }) => `The requester was asked: ${question}\nThey answered: ${answer}`,
  );
  return section(
    'Requirement',
    [fenced(await store.readText(documents.requirement ?? '')), ...clarified].join('\n'),
  );
}

function document(artifact: string, title: string): Writer {
  return async ({ store }, { state }) => {
    const id = state.documents[artifact];
    return id ? section(title, fenced(await store.readText(id), 'markdown')) : '';
  };
}

async function design(scope: Scope, briefing: Briefing, room: number): Promise<string> {
  const modules = briefing.state.modules.map(
    ({ name, tier, files, dependsOn }) =>
      `- ${name} (${tier}): ${files.join(', ')}${dependsOn.length > 0 ? `; depends on ${dependsOn.join(', ')}` : ''}`,
  );
  return modules.length > 0
    ? `${await document('design', 'Design')(scope, briefing, room)}\nModules:\n${modules.join('\n')}`
    : '';
}

/** Documents from the user's own stages, and from an earlier run that this one follows up. */
async function notes(scope: Scope, briefing: Briefing, room: number): Promise<string> {
  const names = Object.keys(briefing.state.documents).filter(
    (name) => !builtInDocuments.includes(name),
  );
  return (
    await Promise.all(
      names.map((name) => document(name, `Document: ${name}`)(scope, briefing, room)),
    )
  ).join('\n\n');
}

async function testReport(scope: Scope, { state }: Briefing): Promise<string> {
  const { counts, details } = await checkSuite(scope, state);
  const summary = counts
    ? `${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped.`
    : 'There are no tests yet.';
  return section('Test report for the code as it stands', `${summary}\n${details}`.trim());
}
