import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { quote } from 'shell-quote';
import type { RunStatus } from '../../core/run.ts';
import { getCommandName } from './command-name.ts';

export interface NextSteps {
  /** Commands worth knowing, each with what it is for. */
  options: [purpose: string, command: string][];
  /** The command that makes an unfinished run go on. */
  onward?: [lead: string, command: string];
}

export function nextSteps(status: RunStatus): NextSteps {
  if (status.outcome === 'running')
    return { options: [], onward: ['To follow it to its end:', troupe('resume', status)] };
  if (status.outcome === 'paused') return stepsFromPause(status);
  return { options: stepsFromEnd(status) };
}

function stepsFromPause(status: RunStatus): NextSteps {
  const { kind, flags, document } = status.pause ?? {};
  const retry = [troupe('retry', status), flags].filter(Boolean).join(' ');
  switch (kind) {
    case 'approval': {
      const options: NextSteps['options'] = [['Send it back', `${troupe('reject', status)} "WHY"`]];
      if (document) options.unshift(['Read it', `${troupe('show', status)} ${quote([document])}`]);
      return { options, onward: ['To approve it:', troupe('approve', status)] };
    }
    case 'question':
      return { options: [], onward: ['To answer:', `${troupe('answer', status)} "YOUR ANSWER"`] };
    case 'budget':
      return { options: [], onward: ['To go on with a larger budget:', retry] };
    case 'failing-tests':
      return {
        options: [['Excuse those tests', `${troupe('retry', status)} --allow-failing`]],
        onward: ['Or make them part of the job:', `${troupe('retry', status)} --fix-failing`],
      };
    default:
      return { options: [], onward: ['Once that is fixed, go on from where it stopped:', retry] };
  }
}

function stepsFromEnd(status: RunStatus): NextSteps['options'] {
  if (!status.branch) return [['See what happened', troupe('logs', status)]];
  const report: [string, string] = ['Read the report', `${troupe('show', status)} report`];
  if (status.pullRequest)
    return [report, ['Work on its feedback', `${getCommandName()} run --pr ${status.pullRequest}`]];
  const isGood = status.outcome === 'green' || status.outcome === 'untested';
  const steps = [report, ...gitSteps(status, status.branch, isGood)];
  if (!isGood) steps.push(['Have it reworked', `${troupe('revise', status)} "WHAT TO CHANGE"`]);
  return steps;
}

function gitSteps(status: RunStatus, branch: string, isGood: boolean): NextSteps['options'] {
  const { repo } = status;
  if (!existsSync(repo)) return [];
  const branches = (...args: string[]): string =>
    spawnSync('git', ['-C', repo, 'branch', ...args], { encoding: 'utf8' }).stdout?.trim() ?? '';
  if (branches('--show-current') === branch) return [['Go to the result', quote(['cd', repo])]];
  const isLeftToTake =
    branches('--list', branch) !== '' && branches('--merged', 'HEAD', '--list', branch) === '';
  if (!isLeftToTake) return [];

  const git = repo === process.cwd() ? ['git'] : ['git', '-C', repo];
  // In a repository with no commit of its own, git has nothing to compare the branch with.
  const hasCommits = branches('--contains', 'HEAD') !== '';
  const diff = hasCommits
    ? quote([...git, 'diff', `HEAD...${branch}`])
    : `${troupe('show', status)} diff`;
  const steps: NextSteps['options'] = [['See the change', diff]];
  if (isGood) steps.push(['Take it', quote([...git, 'merge', branch])]);
  return steps;
}

function troupe(command: string, { id }: RunStatus): string {
  return `${getCommandName()} ${command} ${quote([id])}`;
}
