// Measures how often troupe and a single agent redo a real commit with the same model, and how
// often they wrongly report success. See docs/evaluation.md.
// Run: node bench/evaluate.js tasks.jsonl --url URL --model NAME --out FOLDER
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { program } from 'commander';
import pLimit from 'p-limit';
import { buildIfStale } from '../scripts/stale.js';
import { measureCalls } from './evaluation/meter.js';
import { checkOutParent, passesOwnTests, readJsonLines, readTasks } from './evaluation/tasks.js';
import { attemptsByTool, openSandboxRunner } from './evaluation/tools.js';
import { createListParser, parsePositiveNumber } from './support/options.js';
import { git, writeFiles } from './support/repository.js';
import { formatInteger, printTable, sum } from './support/table.js';
import { runTroupeCommand } from './support/troupe.js';

const allTools = Object.keys(attemptsByTool);

program
  .argument('<tasks>', 'a JSONL file with id, repo, commit, requirement, testFiles and test')
  .requiredOption('--url <url>', 'a Chat Completions server; its key is read from OPENAI_API_KEY')
  .requiredOption('--model <name>', "the model's name on that server")
  .requiredOption('--out <folder>', 'for results and transcripts; a second run continues there')
  .option('--tools <list>', 'what to try', createListParser(allTools), allTools)
  .option('--max-calls <n>', 'model calls for one attempt', parsePositiveNumber, 60)
  .option('--parallel <n>', 'attempts at once', parsePositiveNumber, 1)
  .action(evaluate);
await program.parseAsync().catch((error) => program.error(error.message));

async function evaluate(file, options) {
  const tasks = readTasks(file);
  const resultsFile = join(options.out, 'results.jsonl');
  const results = readEarlierResults(resultsFile, options.model);
  const findResult = (task, tool) =>
    results.find((result) => result.task === task.id && result.tool === tool);

  buildIfStale();
  mkdirSync(options.out, { recursive: true });
  const context = {
    ...options,
    runInSandbox: await openSandboxRunner(),
    // Kept, so that `TROUPE_HOME=FOLDER/troupe troupe logs RUN --full` can show what went wrong.
    troupeHome: join(realpathSync(options.out), 'troupe'),
  };
  const attempts = tasks
    .flatMap((task) => options.tools.map((tool) => ({ task, tool })))
    .filter(({ task, tool }) => !findResult(task, tool));
  async function record({ task, tool }) {
    const result = await runAttempt(task, tool, context);
    appendFileSync(resultsFile, `${JSON.stringify(result)}\n`);
    results.push(result);
    console.error(`${task.id} ${tool}: ${result.ending}, ${result.solved ? '' : 'not '}solved`);
  }
  const limit = pLimit(options.parallel);
  try {
    await Promise.all(attempts.map((attempt) => limit(record, attempt)));
  } finally {
    limit.clearQueue();
    await runTroupeCommand(context.troupeHome, ['server', 'stop']);
  }
  printTable([
    ['Tool', 'Solved', 'Wrongly called done', 'Calls in a row', 'Calls', 'Tokens in', 'Tokens out'],
    ...options.tools.map((tool) => [
      tool,
      ...summarize(tasks.map((task) => findResult(task, tool))),
    ]),
  ]);
  console.log('\nCalls and tokens are means for a task.');
}

function readEarlierResults(file, model) {
  const results = existsSync(file) ? readJsonLines(file) : [];
  const other = results.find((result) => result.model !== model);
  if (other)
    throw new Error(`${file} holds results for ${other.model}. Give ${model} a folder of its own.`);
  return results;
}

async function runAttempt(task, tool, context) {
  const { runInSandbox, troupeHome, model, out } = context;
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-evaluation-')));
  try {
    const repo = await checkOutParent(task, join(folder, 'repo'));
    const start = git(repo, 'rev-parse', 'HEAD').trim();
    const runCommand = (command) => runInSandbox(command, repo, join(folder, 'scratch'));
    const { ending, claimed, log, exchanges, usage } = await measureCalls(context, (url) =>
      attemptsByTool[tool]({ ...task, repo, url, model, runCommand, troupeHome }),
    );

    git(repo, 'add', '--all');
    const diff = git(repo, 'diff', '--cached', start);
    const { passed, output } = await passesOwnTests(task, repo, runCommand);
    writeFiles(join(out, 'transcripts', task.id.replace(/\W+/g, '-'), tool), {
      'log.txt': log,
      'exchanges.json': JSON.stringify(exchanges, null, 2),
      'change.diff': diff,
      'tests.txt': output,
    });
    return { task: task.id, tool, model, ending, claimed, solved: passed, usage };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function summarize(results) {
  const count = (test) => results.filter(test).length;
  const mean = (field) => sum(results.map(({ usage }) => usage[field])) / results.length;
  return [
    `${count(({ solved }) => solved)} of ${results.length}`,
    count(({ claimed, solved }) => claimed && !solved),
    mean('callsInARow').toFixed(1),
    mean('calls').toFixed(1),
    formatInteger(mean('inputTokens')),
    formatInteger(mean('outputTokens')),
  ];
}
