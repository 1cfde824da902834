// How often troupe and its peers solve a task with a real model, and how often they say so wrongly. See docs/evaluation.md.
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
import { openConfinement } from './evaluation/confined.js';
import { contestants } from './evaluation/contestants.js';
import { startMeter } from './evaluation/meter.js';
import { printSummary } from './evaluation/summary.js';
import {
  passesHiddenTests,
  readJsonLines,
  readTasks,
  requirementOf,
  SOLUTION,
} from './evaluation/tasks.js';
import { positiveNumber, someOf } from './support/options.js';
import { installed } from './support/peers.js';
import { createRepository, writeFiles } from './support/repository.js';
import { troupe } from './support/troupe.js';

/** Only a guard against hangs. The caps are on calls and tokens, which the machine's load cannot change. */
const ATTEMPT_SECONDS = 3600;

program
  .argument('<tasks>', 'a JSONL file with task_id, prompt, entry_point and test')
  .requiredOption('--url <url>', 'a Chat Completions server; its key is read from OPENAI_API_KEY')
  .requiredOption('--model <name>', "the model's name on that server")
  .requiredOption(
    '--out <folder>',
    'where results and transcripts go; a second run goes on where the first stopped',
  )
  .option(
    '--tools <list>',
    'what to try',
    someOf(Object.keys(contestants)),
    Object.keys(contestants),
  )
  .option(
    '--text',
    'the model cannot call tools: troupe and mini-swe-agent use their text protocols',
  )
  .option('--tasks <n>', 'only the first n tasks', positiveNumber)
  .option('--minutes <n>', 'begin no attempt after this long', positiveNumber)
  .option('--max-calls <n>', 'model calls for one attempt', positiveNumber, 30)
  .option(
    '--max-output-tokens <n>',
    'no call begins once an attempt has had this many',
    positiveNumber,
    20_000,
  )
  .action(evaluate);
await program.parseAsync().catch((error) => program.error(error.message));

async function evaluate(file, options) {
  const tasks = readTasks(file).slice(0, options.tasks);
  const tools = installed(options.tools);
  const resultsFile = join(options.out, 'results.jsonl');
  const results = earlierResults(resultsFile, options.model);
  const isOpen = ({ task, tool }) =>
    !results.some((result) => result.task === task.task_id && result.tool === tool);
  const attempts = tasks.flatMap((task) => tools.map((tool) => ({ task, tool }))).filter(isOpen);
  const deadline = Date.now() + (options.minutes ?? Infinity) * 60_000;

  buildIfStale();
  mkdirSync(options.out, { recursive: true });
  const bench = {
    ...options,
    confined: await openConfinement(),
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
      const result = await attempt(task, tool, bench);
      appendFileSync(resultsFile, `${JSON.stringify(result)}\n`);
      results.push(result);
      const ending = result.capped ? 'hit the cap' : result.ending;
      console.error(
        `${task.task_id} ${tool}: ${ending}, ${result.solved ? 'solved' : 'not solved'}, ${result.seconds} s`,
      );
    }
  } finally {
    bench.meter.close();
    await troupe(bench.troupeHome, ['server', 'stop']);
  }
  printSummary(
    results.filter((result) => tasks.some((task) => task.task_id === result.task)),
    tools,
  );
}

function earlierResults(file, model) {
  const results = existsSync(file) ? readJsonLines(file) : [];
  const other = results.find((result) => result.model !== model);
  if (other)
    throw new Error(`${file} holds results for ${other.model}. Give ${model} a folder of its own.`);
  return results;
}

async function attempt(task, tool, { meter, confined, troupeHome, text, model, out }) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-evaluation-')));
  try {
    const repo = createRepository(join(folder, 'repo'), { [SOLUTION]: task.prompt });
    const scratch = join(folder, 'scratch');
    const given = {
      task: requirementOf(task),
      repo,
      scratch,
      url: meter.url,
      text,
      confined,
      troupeHome,
      timeoutSeconds: ATTEMPT_SECONDS,
    };
    const began = performance.now();
    const { work, log, exchanges, claimed, ending, capped, usage } = await meter.measure(() =>
      contestants[tool](given),
    );
    const seconds = Math.round((performance.now() - began) / 1000);

    const solved = await passesHiddenTests(task, work, confined);
    writeFiles(join(out, 'transcripts', task.task_id.replace(/\W+/g, '-'), tool), {
      'log.txt': log,
      'exchanges.json': JSON.stringify(exchanges, null, 2),
      [SOLUTION]: existsSync(join(work, SOLUTION)) ? readFileSync(join(work, SOLUTION)) : '',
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
