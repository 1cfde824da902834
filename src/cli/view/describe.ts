import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { quote } from 'shell-quote';
import { formatTests, formatUsage } from '../../core/figures.ts';
import { toPrintable, toPrintableLine } from '../../core/printable.ts';
import type { Outcome, Pause, RunStatus } from '../../core/run.ts';
import { joinParagraphs } from '../../core/text.ts';
import { isWorkflowFailure } from '../../runs/workflow-failure.ts';
import { getCommandName, insertCommandName } from './command-name.ts';
import { formatStageLine, getLabelWidth } from './stage-table.ts';
import { createPainter, getWidth, type Paint, type Style } from './terminal.ts';

const outcomeStyles: Record<Outcome, { style: Style; meaning: string }> = {
  green: {
    style: 'green',
    meaning: 'the required tests and checks passed on the delivered commit',
  },
  untested: { style: 'yellow', meaning: 'nothing failed, but no test proves the change' },
  red: { style: 'red', meaning: 'the result is not ready' },
  stopped: { style: 'red', meaning: 'a stage ended it early' },
  cancelled: { style: 'yellow', meaning: '' },
  paused: { style: 'yellow', meaning: '' },
  running: { style: 'cyan', meaning: '' },
};

const pauseCauses: Record<Pause['kind'], string> = {
  failure: 'a step failed',
  budget: 'its budget is spent',
  'failing-tests': 'some tests failed before any change',
  approval: 'it is waiting for your approval',
  question: 'an agent has a question',
  requested: '',
};

/**
 * Describes how a run ended or why it is paused, and what to do next. Coloured if `stream` is a
 * terminal.
 */
export function describeEnding(
  status: RunStatus,
  stream?: NodeJS.WritableStream,
  isInterrupted = false,
): string {
  const paint = createPainter(stream);
  const { options, continueWith } = listNextSteps(status);
  const facts = listFacts(status);
  const width = Math.max(...[...facts, ...options].map(([label]) => label.length));
  const table = (rows: [string, string][]): string =>
    rows
      .map(([label, value]) => `  ${paint('dim', label.padEnd(width))}  ${toPrintable(value)}`)
      .join('\n');

  const opening = isInterrupted
    ? `Run ${status.id} was ${paint('yellow', 'interrupted')}: no command is working on it.`
    : formatHeadline(status, paint);
  // The command that continues the run is alone on the last line, so a script can read it.
  return joinParagraphs(
    [opening, ...listCauses(status)].join('\n'),
    status.warnings
      .map((text) => `  ${paint('yellow', 'Warning:')} ${insertCommandName(toPrintable(text))}`)
      .join('\n'),
    table(facts),
    table(options),
    continueWith?.join('\n'),
  );
}

/** Describes every stage so far, then the run's outcome. */
export function describeStatus(
  status: RunStatus,
  stream?: NodeJS.WritableStream,
  isInterrupted = false,
): string {
  const paint = createPainter(stream);
  const rows = status.stages.map((execution) => ({
    // The step id, which is what `retry --from` takes.
    label: execution.key,
    execution,
    maxRounds: undefined,
    usage: execution.usage,
    scores: [],
  }));
  const tableOptions = {
    paint,
    now: Date.now(),
    columns: getWidth(stream),
    spinner: '•',
    labelWidth: getLabelWidth(rows, []),
  };
  const table = rows.map((row) => formatStageLine(row, tableOptions)).join('\n');
  return joinParagraphs(
    toPrintableLine(status.title),
    table,
    describeEnding(status, stream, isInterrupted),
  );
}

function formatHeadline(
  { id, outcome, pause, waitingFor, after }: RunStatus,
  paint: Paint,
): string {
  const waits = {
    run: `${after} to end green`,
    turn: 'its turn, as background.max_runs others are working',
    worker: 'a worker',
  };
  if (waitingFor) return `Run ${id} is ${paint('cyan', 'waiting')} for ${waits[waitingFor]}.`;
  const { style, meaning } = outcomeStyles[outcome];
  const why = outcome === 'paused' && pause ? pauseCauses[pause.kind] : meaning;
  const where = outcome === 'paused' && pause ? ` at ${pause.key}` : '';
  return `Run ${id} is ${paint('bold', paint(style, outcome))}${where}${why && `: ${why}`}.`;
}

function listCauses({ outcome, pause, reasons }: RunStatus): string[] {
  if (outcome === 'cancelled') return [];
  const message = outcome === 'paused' ? pause?.message : undefined;
  const indent = (text: string, by: string): string =>
    insertCommandName(toPrintable(text)).trim().replaceAll('\n', `\n${by}`);
  const bullets = reasons
    .filter((reason) => reason !== message)
    .map((reason) => `  - ${indent(reason, '    ')}`);
  return message ? [`  ${indent(message, '  ')}`, ...bullets] : bullets;
}

function listFacts({
  outcome,
  tests,
  usage,
  repo,
  branch,
  commit,
  pullRequest,
  base,
  screenshots = [],
}: RunStatus): [string, string][] {
  const facts: [string, string][] = [];
  if (tests) {
    const isAllowed = tests.failed > 0 && (outcome === 'green' || outcome === 'untested');
    const allowed = isAllowed ? `, ${tests.failed} failed as before the change` : '';
    facts.push(['Tests', formatTests(tests) + allowed]);
  }
  facts.push(['Usage', formatUsage(usage)], ['Repository', repo]);
  if (branch) facts.push(['Branch', commit ? `${branch} at ${commit.slice(0, 7)}` : branch]);
  if (base?.state === 'merged') facts.push(['Merged into', base.branch ?? 'HEAD']);
  if (pullRequest) facts.push(['Pull request', pullRequest]);
  if (screenshots[0]) facts.push(['Screenshots', dirname(screenshots[0])]);
  return facts;
}

export interface NextSteps {
  /** Optional commands, each with its purpose. */
  options: [purpose: string, command: string][];
  /** The command that continues an unfinished run. */
  continueWith?: [lead: string, command: string];
}

function listNextSteps(status: RunStatus): NextSteps {
  if (status.outcome === 'running')
    return {
      options: [],
      continueWith: ['To follow it to its end:', formatCommand('resume', status)],
    };
  if (status.outcome === 'paused') return listStepsAfterPause(status);
  return { options: listStepsAfterEnd(status) };
}

function listStepsAfterPause(status: RunStatus): NextSteps {
  const { kind, flags, document } = status.pause ?? {};
  const command = isWorkflowFailure(status) ? 'resume' : 'retry';
  const retry = [formatCommand(command, status), flags].filter(Boolean).join(' ');
  switch (kind) {
    case 'approval': {
      const options: NextSteps['options'] = [
        ['Reject it', `${formatCommand('reject', status)} "WHY"`],
      ];
      if (document)
        options.unshift(['Read it', `${formatCommand('show', status)} ${quote([document])}`]);
      return { options, continueWith: ['To approve it:', formatCommand('approve', status)] };
    }
    case 'question':
      return {
        options: [],
        continueWith: ['To answer:', `${formatCommand('answer', status)} "YOUR ANSWER"`],
      };
    case 'requested':
      return { options: [], continueWith: ['To continue:', formatCommand('resume', status)] };
    case 'budget':
      return { options: [], continueWith: ['To continue with a larger budget:', retry] };
    case 'failing-tests':
      if (flags)
        return {
          options: [['If the code is at fault, have the agents fix it', retry]],
          continueWith: ['Or fix the problem, then continue with:', formatCommand('retry', status)],
        };
      return {
        options: [
          ['Allow these known failures', `${formatCommand('retry', status)} --allow-failing`],
        ],
        continueWith: [
          'Or have the agents fix them:',
          `${formatCommand('retry', status)} --fix-failing`,
        ],
      };
    default:
      return {
        options: [],
        continueWith: ['Fix the problem, then continue with:', retry],
      };
  }
}

function listStepsAfterEnd(status: RunStatus): NextSteps['options'] {
  if (status.outcome === 'cancelled') {
    const steps: NextSteps['options'] = [
      ['See what happened', formatCommand('logs', status)],
      ['See the work so far', `${formatCommand('show', status)} diff`],
    ];
    if (status.branch)
      steps.push(['Build on it', `${formatCommand('revise', status)} "WHAT TO DO"`]);
    return steps;
  }
  if (!status.branch) return [['See what happened', formatCommand('logs', status)]];
  const report: [string, string] = ['Read the report', `${formatCommand('show', status)} report`];
  if (status.pullRequest)
    return [report, ['Work on its feedback', `${getCommandName()} run --pr ${status.pullRequest}`]];
  const isGood = status.outcome === 'green' || status.outcome === 'untested';
  const steps = [report, ...listGitSteps(status, status.branch, isGood)];
  if (isGood && status.product) {
    const {
      start,
      pages: [page],
    } = status.product;
    steps.push(['Start it, once installed', start]);
    if (page) steps.push(['Then open', page]);
  }
  if (!isGood)
    steps.push(['Ask for changes', `${formatCommand('revise', status)} "WHAT TO CHANGE"`]);
  return steps;
}

function listGitSteps(status: RunStatus, branch: string, isGood: boolean): NextSteps['options'] {
  const { repo, outcome, base } = status;
  if (!existsSync(repo)) return [];
  const listBranches = (...args: string[]): string =>
    spawnSync('git', ['-C', repo, 'branch', ...args], { encoding: 'utf8' }).stdout?.trim() ?? '';
  if (listBranches('--show-current') === branch) return [['Go to the result', quote(['cd', repo])]];
  const isUnmerged =
    listBranches('--list', branch) !== '' &&
    listBranches('--merged', 'HEAD', '--list', branch) === '';
  if (!isUnmerged || base?.state === 'merged') return [];

  const git = repo === process.cwd() ? ['git'] : ['git', '-C', repo];
  // In a repository with no commit of its own, git has nothing to compare the branch with.
  const hasCommits = listBranches('--contains', 'HEAD') !== '';
  const diff = hasCommits
    ? quote([...git, 'diff', `HEAD...${branch}`])
    : `${formatCommand('show', status)} diff`;
  const steps: NextSteps['options'] = [['See the change', diff]];
  if (outcome === 'green') steps.push(['Merge it', formatCommand('merge', status)]);
  else if (isGood && base?.state !== 'moved')
    steps.push(['Merge it untested', quote([...git, 'merge', '--no-overwrite-ignore', branch])]);
  return steps;
}

function formatCommand(command: string, { id }: RunStatus): string {
  return `${getCommandName()} ${command} ${quote([id])}`;
}
