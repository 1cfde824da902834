// Measures how often troupe and its peers solve a task with a real model, and how often they
// wrongly report success. See docs/evaluation.md.
// Run: node bench/evaluate.js tasks.jsonl --url http://127.0.0.1:8080/v1 --model NAME --out FOLDER
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
} from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { program } from 'commander';
import { buildIfStale } from '../scripts/stale.js';
import { startMeter } from './evaluation/meter.js';
import {
  passesHiddenTests,
  readJsonLines,
  readTasks,
  formatRequirement,
  solutionFile,
} from './evaluation/tasks.js';
import { attemptsByTool, openSandboxRunner } from './evaluation/tools.js';
import { parsePositiveNumber, createListParser } from './support/options.js';
import { filterInstalled } from './support/peers.js';
import { createRepository, writeFiles } from './support/repository.js';
import { median, printTable, sum, formatInteger } from './support/table.js';
import { runTroupeCommand } from './support/troupe.js';

/**
 * Only a guard against hangs. The real limits are on calls and tokens, which do not depend on the
 * machine's load.
 */
const maxAttemptSeconds = 3600;

program
  .argument('<tasks>', 'a JSONL file with task_id, prompt, entry_point and test')
  .requiredOption('--url <url>', 'a Chat Completions server; its key is read from OPENAI_API_KEY')
  .requiredOption('--model <name>', "the model's name on that server")
  .requiredOption(
    '--out <folder>',
    'where results and transcripts go; a second run continues where the first stopped',
  )
  .option(
    '--tools <list>',
    'what to try',
    createListParser(Object.keys(attemptsByTool)),
    Object.keys(attemptsByTool),
  )
  .option(
    '--text',
    'the model cannot call tools: troupe and mini-swe-agent use their text protocols',
  )
  .option('--tasks <n>', 'only the first n tasks', parsePositiveNumber)
  .option('--minutes <n>', 'begin no attempt after this long', parsePositiveNumber)
  .option('--max-calls <n>', 'model calls for one attempt', parsePositiveNumber, 30)
  .option(
    '--max-output-tokens <n>',
    'no call begins once an attempt has had this many',
    parsePositiveNumber,
    20_000,
  )
  .action(evaluate);
await program.parseAsync().catch((error) => program.error(error.message));

async function evaluate(file, options) {
  const tasks = readTasks(file).slice(0, options.tasks);
  const tools = filterInstalled(options.tools);
  const resultsFile = join(options.out, 'results.jsonl');
  const results = readEarlierResults(resultsFile, options.model);
  const isPending = ({ task, tool }) =>
    !results.some((result) => result.task === task.task_id && result.tool === tool);
  const attempts = tasks.flatMap((task) => tools.map((tool) => ({ task, tool }))).filter(isPending);
  const deadline = Date.now() + (options.minutes ?? Infinity) * 60_000;

  buildIfStale();
  mkdirSync(options.out, { recursive: true });
  const context = {
    ...options,
    runInSandbox: await openSandboxRunner(),
    meter: await startMeter({
      ...options,
      url: options.url.replace(/\/+$/, ''),
      key: process.env.OPENAI_API_KEY,
    }),
    // Kept, so that `TROUPE_HOME=FOLDER/troupe troupe logs RUN --full` can show what went wrong.
    troupeHome: join(realpathSync(options.out), 'troupe'),
  };
  try {
    for (const { task, tool } of attempts) {
      if (Date.now() > deadline) break;
      const result = await runAttempt(task, tool, context);
      appendFileSync(resultsFile, `${JSON.stringify(result)}\n`);
      results.push(result);
      const ending = result.capped ? 'hit the cap' : result.ending;
      console.error(
        `${task.task_id} ${tool}: ${ending}, ${result.solved ? 'solved' : 'not solved'}, ${result.seconds} s`,
      );
    }
  } finally {
    context.meter.close();
    await runTroupeCommand(context.troupeHome, ['server', 'stop']);
  }
  printSummary(
    results.filter((result) => tasks.some((task) => task.task_id === result.task)),
    tools,
  );
}

function readEarlierResults(file, model) {
  const results = existsSync(file) ? readJsonLines(file) : [];
  const other = results.find((result) => result.model !== model);
  if (other)
    throw new Error(`${file} holds results for ${other.model}. Give ${model} a folder of its own.`);
  return results;
}

async function runAttempt(task, tool, { meter, runInSandbox, troupeHome, text, model, out }) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-evaluation-')));
  try {
    const repo = createRepository(join(folder, 'repo'), { [solutionFile]: task.prompt });
    const scratch = join(folder, 'scratch');
    const input = {
      task: formatRequirement(task),
      repo,
      scratch,
      url: meter.url,
      text,
      runInSandbox,
      troupeHome,
      timeoutSeconds: maxAttemptSeconds,
    };
    const began = performance.now();
    const { work, log, exchanges, claimed, ending, capped, usage } = await meter.measure(() =>
      attemptsByTool[tool](input),
    );
    const seconds = Math.round((performance.now() - began) / 1000);

    const solved = await passesHiddenTests(task, work, runInSandbox);
    writeFiles(join(out, 'transcripts', task.task_id.replace(/\W+/g, '-'), tool), {
      'log.txt': log,
      'exchanges.json': JSON.stringify(exchanges, null, 2),
      [solutionFile]: existsSync(join(work, solutionFile))
        ? readFileSync(join(work, solutionFile))
        : '',
    });
    return {
      task: task.task_id,
      tool,
      model,
      ending,
      claimed: claimed && !capped,
      solved,
      capped,
      usage,
      seconds,
      load: loadavg()[0],
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Prints a row for each tool. Counts only the tasks that every tool has tried, so that the rows are
 * comparable.
 */
function printSummary(results, tools) {
  const triedByAll = (task) =>
    tools.every((tool) => results.some((result) => result.task === task && result.tool === tool));
  const counted = results.filter(({ task }) => triedByAll(task));
  if (counted.length === 0) return console.log('No task has been tried by every tool yet.');
  printTable([
    [
      'Tool',
      'Tasks',
      'Solved',
      'Said done',
      'Said done but wrong',
      'Hit the cap',
      'Calls',
      'Tokens in',
      'Tokens out',
      'Seconds',
      'Load',
    ],
    ...tools.map((tool) => [tool, ...summarize(counted.filter((result) => result.tool === tool))]),
  ]);
  console.log('\nCalls and tokens are means for a task; seconds and load average are medians.');
}

function summarize(results) {
  const count = (test) => results.filter(test).length;
  const mean = (field) => sum(results.map(({ usage }) => usage[field])) / results.length;
  return [
    results.length,
    count(({ solved }) => solved),
    count(({ claimed }) => claimed),
    count(({ claimed, solved }) => claimed && !solved),
    count(({ capped }) => capped),
    mean('calls').toFixed(1),
    formatInteger(mean('inputTokens')),
    formatInteger(mean('outputTokens')),
    formatInteger(median(results.map(({ seconds }) => seconds))),
    median(results.map(({ load }) => load)).toFixed(1),
  ];
}
