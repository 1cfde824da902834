import { data, Evaluator, Lexer, Parser } from '@actions/expressions';
import { LRUCache } from 'lru-cache';
import { parseDocument } from 'yaml';
import { isObject } from '../../core/json.ts';
import type { CiJob, CommitFiles, Machine } from './types.ts';

type Table = Record<string, unknown>;

const workflowFile = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const triggers = ['push', 'pull_request', 'merge_group', 'workflow_call'];
const otherPurpose = /release|publish|deploy|docs|pages|bench|fuzz|nightly|downstream|codeql/i;
const expression = /\$\{\{(.*?)\}\}/gs;
/** Contexts whose values only GitHub knows. */
const unknownContexts = [
  'secrets',
  'steps',
  'needs',
  'inputs',
  'vars',
  'github',
  'job',
  'strategy',
];
const unknownValue = new RegExp(`(?<![\\w.-])(${unknownContexts.join('|')})[.[]`);
/** Keeps a job from running in forks. The checkout counts as the repository that it names. */
const forkGuard = /github\.repository(?:_owner)? *([=!])= *'[^']*'/g;
const statusFunctions = { success: true, always: true, failure: false, cancelled: false };
const maxMatrixEntries = 256;
/** The install, the tests and the checks are each looked for in the same files. */
const parsedWorkflows = new LRUCache<string, Table>({ max: 50, memoMethod: parseWorkflow });

/** Returns the jobs that GitHub would run on a change, each for the one matrix entry that fits best. */
export async function readWorkflowJobs(commit: CommitFiles, machine: Machine): Promise<CiJob[]> {
  const jobs: CiJob[] = [];
  for (const source of commit.files.filter((path) => workflowFile.test(path))) {
    if (otherPurpose.test(source) && !/test|\bci\b/i.test(source)) continue;
    const workflow = parsedWorkflows.memo((await commit.read(source)) ?? '');
    if (!runsOnChanges(workflow.on)) continue;
    for (const [job, value] of Object.entries(toTable(workflow.jobs))) {
      if (otherPurpose.test(job) && !/test/i.test(job)) continue;
      jobs.push({ source, job, ...readJob(workflow, toTable(value), machine) });
    }
  }
  return jobs;
}

function parseWorkflow(text: string): Table {
  try {
    // Every scalar stays text, or Python 3.10 would become 3.1.
    const document = parseDocument(text, { schema: 'failsafe', merge: true });
    return document.errors.length === 0 ? toTable(document.toJS()) : {};
  } catch {
    return {};
  }
}

function runsOnChanges(on: unknown): boolean {
  if (!isObject(on)) return [on].flat().some((name) => triggers.includes(String(name)));
  const isOnlyForTags = 'tags' in toTable(on.push) && !('branches' in toTable(on.push));
  return triggers.some((name) => name in on && !(name === 'push' && isOnlyForTags));
}

function readJob(workflow: Table, job: Table, machine: Machine): Pick<CiJob, 'scripts' | 'python'> {
  const runner = { os: machine.os === 'macos' ? 'macOS' : 'Linux' };
  const candidates = expandMatrix(toTable(toTable(job.strategy).matrix))
    .map((matrix) => ({ matrix, system: fill(JSON.stringify(job['runs-on'] ?? ''), { matrix }) }))
    .filter(
      ({ matrix, system }) => fitsSystem(system, machine) && isRequired(job, { matrix, runner }),
    )
    .map(({ matrix, system }) => ({ matrix, score: scoreEntry(matrix, system, machine) }));
  const matrix = candidates.sort((a, b) => b.score - a.score)[0]?.matrix;
  if (!matrix || job.environment) return { scripts: [] };

  const defaults = {
    ...toTable(toTable(workflow.defaults).run),
    ...toTable(toTable(job.defaults).run),
  };
  const steps = [job.steps].flat().map(toTable);
  const scripts = steps.flatMap((written) => {
    const step = { ...defaults, ...written };
    const env: Record<string, string> = {};
    const contexts = { matrix, runner, env };
    for (const [name, text] of [workflow, job, step].flatMap((level) =>
      Object.entries(toTable(level.env)),
    ))
      env[name] = fill(String(text), contexts);
    const isShell = /^(ba)?sh\b/.test(fill(String(step.shell ?? 'bash'), contexts));
    if (typeof step.run !== 'string' || !isShell || !isRequired(step, contexts)) return [];
    const dir = fill(String(step['working-directory'] ?? '.'), contexts);
    const title = typeof step.name === 'string' ? { title: step.name } : {};
    return [{ command: fill(step.run, contexts), dir, env, ...title }];
  });
  const version = steps.map((step) => toTable(step.with)['python-version']).find(Boolean);
  const env = { ...toTable(workflow.env), ...toTable(job.env) };
  return { scripts, python: /^3\.\d+/.exec(fill(String(version), { matrix, env }))?.[0] };
}

/** Whether a job or a step runs on a change, and may not fail. */
function isRequired(item: Table, contexts: Table): boolean {
  const isTrue = (condition: unknown): boolean => {
    const text = String(condition)
      .replace(expression, '$1')
      .replace(forkGuard, (_, sign: string) => String(sign === '='));
    return ['push', 'pull_request'].some(
      (name) =>
        !['', 'false', '0', undefined].includes(
          evaluate(text, { ...contexts, github: { event_name: name } }),
        ),
    );
  };
  return isTrue(item.if ?? true) && !isTrue(item['continue-on-error'] ?? false);
}

function expandMatrix({ include = [], exclude = [], ...axes }: Table): Table[] {
  let entries: Table[] = [{}];
  for (const [name, values] of Object.entries(axes)) {
    entries = entries
      .flatMap((entry) => [values].flat().map((value) => ({ ...entry, [name]: value })))
      .slice(0, maxMatrixEntries);
  }
  const agrees = (entry: Table, other: Table, keys: string[]): boolean =>
    keys.every((key) => JSON.stringify(entry[key]) === JSON.stringify(other[key]));
  const excluded = [exclude].flat().filter(isObject);
  const included = [include].flat().filter(isObject);
  if (Object.keys(axes).length === 0) return included.length > 0 ? included : entries;

  entries = entries.filter(
    (entry) => !excluded.some((other) => agrees(entry, other, Object.keys(other))),
  );
  const added: Table[] = [];
  for (const extra of included) {
    const keys = Object.keys(extra).filter((key) => key in axes);
    const matching = entries.filter((entry) => agrees(entry, extra, keys));
    for (const entry of matching) Object.assign(entry, extra);
    if (matching.length === 0) added.push(extra);
  }
  return [...entries, ...added];
}

/** A job for Linux also serves on macOS, where it is the nearest there is. */
function fitsSystem(system: string, { os }: Machine): boolean {
  return !/windows/i.test(system) && (os === 'macos' || !/macos/i.test(system));
}

/** Rates a matrix entry: this machine's system and versions count for it, and previews against it. */
function scoreEntry(matrix: Table, system: string, machine: Machine): number {
  let score = /macos/i.test(system) === (machine.os === 'macos') ? 4 : 0;
  for (const [name, value] of Object.entries(matrix)) {
    const text = JSON.stringify(value);
    const version = /\d+(\.\d+)?/.exec(text)?.[0];
    if (/^py/i.test(name) && version === machine.python) score += 2;
    if (/^node/i.test(name) && version?.split('.')[0] === machine.node.split('.')[0]) score += 2;
    if (/stable/.test(text)) score += 1;
    if (/nightly|beta|pypy|-dev|main|master|lowest|minim/.test(text)) score -= 3;
  }
  return score;
}

/** Fills in a text's expressions. One whose value only GitHub knows stays as written. */
function fill(text: string, contexts: Table): string {
  return text.replace(expression, (written, inner: string) =>
    unknownValue.test(inner) ? written : (evaluate(inner, contexts) ?? written),
  );
}

function evaluate(text: string, contexts: Table): string | undefined {
  const source = text.replace(
    /\b(success|always|failure|cancelled)\(\)/g,
    (_, name: keyof typeof statusFunctions) => String(statusFunctions[name]),
  );
  const all = {
    ...Object.fromEntries([...unknownContexts, 'env', 'runner'].map((name) => [name, {}])),
    ...contexts,
  };
  const json = JSON.stringify(all, (_, value) =>
    value === 'true' || value === 'false' ? value === 'true' : value,
  );
  try {
    const parsed = new Parser(new Lexer(source).lex().tokens, Object.keys(all), []).parse();
    return new Evaluator(parsed, JSON.parse(json, data.reviver)).evaluate().coerceString();
  } catch {
    return undefined;
  }
}

function toTable(value: unknown): Table {
  return isObject(value) ? value : {};
}
