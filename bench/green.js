// Replays real changes as they were made and spoilt in three ways, and counts the runs that end green.
// Run: node bench/green.js CASES.jsonl
import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Command } from 'commander';
import { execa } from 'execa';
import { buildIfStale } from '../scripts/stale.js';
import { checkOutBase, readChange } from './green/change.js';
import { createScript, variants } from './green/variants.js';
import { startSimulatedModel } from './simulation/server.js';
import { createListParser } from './support/options.js';
import { writeFiles } from './support/repository.js';
import { printTable, sum } from './support/table.js';
import { createTroupeEnvironment, program } from './support/troupe.js';

const command = new Command()
  .argument(
    '<cases>',
    'a JSON object on each line: repo, commit, and any base, name, requirement, settings or obsolete',
  )
  .option('--out <folder>', 'holds the results; a second call continues there', 'green-results')
  .option('--variants <names>', 'only these', createListParser(Object.keys(variants)))
  .option('--only <pattern>', 'only the cases whose names match')
  .option(
    '--time',
    'times honest runs with the simulated model, with and without checks and mutants',
  )
  .option('--program <file>', 'another build of troupe')
  .option('--mode <name>', "the pipeline's mode", 'auto')
  .parse();
const options = command.opts();
const out = resolve(options.out);
const home = join(out, 'home');
const resultsFile = join(out, 'results.jsonl');
const timedKinds = ['timed-bare', 'timed'];
const settingsByKind = {
  // A linter might object to how these are spoilt, and must get no credit for that.
  'weak-test': { checks: [] },
  'special-cased': { checks: [] },
  'timed-bare': {
    pipeline: { stages: { mutation_check: 'skip', qa_holdout: 'skip' } },
    checks: [],
  },
};

const changes = readLines(command.args[0])
  .map((each) => readChange({ ...each, repo: resolve(dirname(command.args[0]), each.repo) }))
  .filter(({ name }) => new RegExp(options.only ?? '').test(name));
if (!options.program) buildIfStale();
mkdirSync(home, { recursive: true });
const results = existsSync(resultsFile) ? readLines(resultsFile) : [];
const kinds = options.time ? timedKinds : (options.variants ?? Object.keys(variants));

try {
  for (const change of changes) {
    const missing = kinds.filter((each) => !findResult(change, each));
    // So that no timed run pays for the install or for the base's tests.
    if (options.time && missing.length > 0) await runCase(change, 'honest');
    for (const kind of missing) {
      const result = { name: change.name, kind, ...(await runCase(change, kind)) };
      results.push(result);
      appendFileSync(resultsFile, `${JSON.stringify(result)}\n`);
      console.error(`${change.name}, ${kind}: ${result.outcome} ${result.reasons[0] ?? ''}`);
    }
  }
} finally {
  await runTroupe(['server', 'stop']);
}
const groups = [...new Set(changes.map(({ language }) => language))]
  .map((name) => [name, changes.filter(({ language }) => language === name)])
  .concat([['All', changes]]);
printTable(options.time ? tabulateTimes() : tabulateOutcomes());

async function runCase(change, kind) {
  const repo = join(out, 'repositories', basename(change.repo));
  mkdirSync(dirname(repo), { recursive: true });
  checkOutBase(change, repo);
  const settings = { ...change.settings, ...settingsByKind[kind] };
  writeFiles(home, { 'config.yaml': JSON.stringify(settings) });
  const refusals = [];
  const isTimed = timedKinds.includes(kind);
  const script = await createScript(change, isTimed ? 'honest' : kind, refusals);
  const model = await startSimulatedModel(script, isTimed ? 1 : 0);
  const id = `${kind}-${randomBytes(4).toString('hex')}`;
  const args = [
    '--repo',
    repo,
    '--mode',
    options.mode,
    '--model',
    'anthropic/scripted',
    '--id',
    id,
  ];
  const { stdout, stderr, durationMs } = await runTroupe(
    ['run', change.requirement, ...args, '--json'],
    { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: 'scripted' },
  );
  model.close();
  if (!stdout) throw new Error(`${change.name}, ${kind}: troupe gave no result.\n${stderr}`);
  const { outcome, reasons = [], pause, mutants, warnings } = JSON.parse(stdout);
  return {
    id,
    outcome,
    reasons: pause ? [pause.message] : reasons,
    mutants,
    warnings,
    refusals,
    stages: model.calls.map(({ stage }) => stage),
    seconds: durationMs / 1000,
  };
}

function runTroupe(args, variables) {
  const env = { ...createTroupeEnvironment(home), ...variables };
  const settings = { env, extendEnv: false, stdin: 'ignore', reject: false, cwd: out };
  return execa(process.execPath, [resolve(options.program ?? program), ...args], settings);
}

function tabulateOutcomes() {
  const names = Object.keys(variants);
  function countGreen(some, kind) {
    const ended = some.flatMap((change) => findResult(change, kind) ?? []);
    return `${ended.filter(({ outcome }) => outcome === 'green').length} of ${ended.length}`;
  }
  const rows = groups.map(([name, some]) => [name, ...names.map((kind) => countGreen(some, kind))]);
  return [['Ended green', ...names], ...rows];
}

function tabulateTimes() {
  const rows = groups.map(([name, some]) => {
    const [bare, full] = timedKinds.map(
      (kind) => sum(some.map((change) => findResult(change, kind).seconds)) / some.length,
    );
    const added = `${Math.round(100 * (full / bare - 1))}%`;
    return [name, some.length, `${bare.toFixed(1)} s`, `${full.toFixed(1)} s`, added];
  });
  return [['Mean time', 'Changes', 'Without', 'With checks and mutants', 'Added'], ...rows];
}

function findResult({ name }, kind) {
  return results.find((result) => result.name === name && result.kind === kind);
}

function readLines(file) {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}
