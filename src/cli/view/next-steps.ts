import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { quote } from 'shell-quote';
import type { Pause, RunStatus } from '../../workflows/status.ts';
import { commandName } from './command-name.ts';
import { totalTokens } from './figures.ts';

export interface NextSteps {
  /** Commands worth knowing, each with what it is for. */
  options: [purpose: string, command: string][];
  /** The command that makes an unfinished run go on. */
  onward?: [lead: string, command: string];
}

const LEAST_SUGGESTED_USD = 20;
const MILLION = 1_000_000;
const LEAST_SUGGESTED_TOKENS = 5 * MILLION;

export function nextSteps(status: RunStatus): NextSteps {
  if (status.outcome === 'running') return { options: [], onward: ['To follow it to its end:', troupe('resume', status)] };
  if (status.outcome === 'paused') return stepsFromPause(status);
  return { options: stepsFromEnd(status) };
}

function stepsFromPause(status: RunStatus): NextSteps {
  const retry = troupe('retry', status);
  switch (status.pause?.kind) {
    case 'approval':
      return {
        options: [...documentToApprove(status), ['Send it back', `${troupe('reject', status)} "WHY"`]],
        onward: ['To approve it:', troupe('approve', status)],
      };
    case 'question':
      return { options: [], onward: ['To answer:', `${troupe('answer', status)} "YOUR ANSWER"`] };
    case 'budget':
      return { options: [], onward: ['To go on with a larger budget:', `${retry} ${largerBudget(status, status.pause)}`] };
    case 'failing-tests':
      return {
        options: [['Excuse those tests', `${retry} --allow-failing`]],
        onward: ['Or make them part of the job:', `${retry} --fix-failing`],
      };
    default:
      return { options: [], onward: ['Once that is mended, go on from where it stopped:', retry] };
  }
}

function documentToApprove(status: RunStatus): NextSteps['options'] {
  const documents: Record<string, string> = { pm: 'prd', architect: 'design', qa_planner: 'test-plan' };
  const author = status.stages.findLast(({ name, status }) => status === 'done' && /^(pm|architect|qa_.*|.*_(engineer|fix))$/.test(name));
  return author ? [['Read it', `${troupe('show', status)} ${documents[author.name] ?? 'diff'}`]] : [];
}

function largerBudget({ usage }: RunStatus, { message }: Pause): string {
  const isAboutTokens = usage.usd === null || (/token/i.test(message) && !message.includes('$'));
  if (isAboutTokens) return `--max-tokens ${Math.max(LEAST_SUGGESTED_TOKENS, Math.ceil((2 * totalTokens(usage)) / MILLION) * MILLION)}`;
  return `--budget ${Math.max(LEAST_SUGGESTED_USD, Math.ceil(2 * (usage.usd ?? 0)))}`;
}

function stepsFromEnd(status: RunStatus): NextSteps['options'] {
  if (!status.branch) return [['See what happened', troupe('logs', status)]];
  const isGood = status.outcome === 'green' || status.outcome === 'untested';
  const steps: NextSteps['options'] = [['Read the report', `${troupe('show', status)} report`], ...gitSteps(status.repo, status.branch, isGood)];
  if (!isGood) steps.push(['Have it reworked', `${troupe('revise', status)} "WHAT TO CHANGE"`]);
  return steps;
}

function gitSteps(repo: string, branch: string, isGood: boolean): NextSteps['options'] {
  if (!existsSync(repo)) return [];
  const head = spawnSync('git', ['-C', repo, 'branch', '--show-current'], { encoding: 'utf8' });
  if (head.stdout?.trim() === branch) return [['Go to the result', quote(['cd', repo])]];

  const git = repo === process.cwd() ? ['git'] : ['git', '-C', repo];
  const steps: NextSteps['options'] = [['See the change', quote([...git, 'diff', `HEAD...${branch}`])]];
  if (isGood) steps.push(['Take it', quote([...git, 'merge', branch])]);
  return steps;
}

function troupe(command: string, { id }: RunStatus): string {
  return `${commandName()} ${command} ${quote([id])}`;
}
