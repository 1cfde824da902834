import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { shell, submit, write } from './model-server.ts';
import { approve, calculator, object, team } from './team.ts';
import { git, trail } from './troupe.ts';
import { until } from './waiting.ts';

const victims = ['command', 'server', 'both'];
const thinkingMilliseconds = 80;
/** However fast the machine, a run gets no further than this past a crash that is due. */
export const maxCallsAhead = 5;

const inSteps =
  (...replies) =>
  ({ turn }) =>
    replies[turn];
// Appending shows up in the tree if a command is ever applied twice, or not at all.
const building = (path, code) =>
  inSteps(
    [write(path, code), shell(`echo built >> ${path}.steps`)],
    [shell(`echo checked >> ${path}.steps`)],
    [submit()],
  );

/** Each reply depends on its request alone, so a request that is made again gets the same one. */
const steadyTeam = team({
  junior_engineer: building('src/add.js', calculator.wrongAdd),
  senior_engineer(request) {
    if (request.task === 'multiply')
      return building('src/multiply.js', calculator.code['src/multiply.js'])(request);
    return request.prompt.includes('Say how to use it')
      ? building('USAGE.md', 'Call add(a, b).\n')(request)
      : [submit()];
  },
  test_fix: building('src/add.js', calculator.code['src/add.js']),
  reviewer: ({ prompt }) => (prompt.includes('USAGE.md') ? approve : object('Say how to use it')),
});

/** Seeded moments, each some milliseconds after the run's start or one of its `calls` model calls, with the victims in turn. */
export function randomCrashes({ seed, count, calls }) {
  const moment = fc.record({
    afterCall: fc.integer({ min: 0, max: calls }),
    delay: fc.integer({ min: 0, max: 400 }),
  });
  const moments = fc.sample(fc.noBias(moment), { seed, numRuns: count });
  return moments.map((crash, index) => ({ ...crash, victim: victims[index % victims.length] }));
}

/** A whole TDD run through these crashes, resumed after each. Returns what it came to, and what the crashes cost. */
export async function runThroughCrashes(world, id, crashes) {
  const cwd = world.repository({ 'README.md': '# Calculator\n' });
  const due = crashes.toSorted((a, b) => a.afterCall - b.afterCall);
  const distinct = new Set();
  let inFlight = 0;
  const model = await world.model(async (request) => {
    const text = `reply ${model.requests.length}`;
    distinct.add(JSON.stringify(request.body.messages));
    inFlight++;
    await sleep(thinkingMilliseconds);
    await until(() => due.length === 0 || distinct.size < due[0].afterCall + maxCallsAhead);
    inFlight--;
    return { text, calls: steadyTeam(request) };
  });
  const run = () =>
    world.start(['run', 'Add and multiply numbers', '--mode', 'tdd', '--id', id, '--json'], {
      cwd,
      model,
    });
  // A command that was killed before it had started anything is simply given again.
  const exists = async () =>
    distinct.size > 0 || (await world.troupe(['status', id])).exitCode === 0;
  const resume = () => world.start(['resume', id, '--json'], { cwd, model });

  const journalled = [];
  const resumeSeconds = [];
  let command = run();
  const hasEnded = () => command.exitCode !== null;
  while (due.length > 0) {
    const { afterCall, delay, victim } = due[0];
    await until(() => distinct.size >= afterCall || hasEnded());
    await sleep(delay);
    if (hasEnded()) break;
    due.shift();
    const wasCalling = inFlight > 0;
    if (victim !== 'command') killServer(world);
    if (victim === 'server') continue;
    command.kill('SIGKILL');
    await command;
    if (distinct.size > 0) journalled.push(...journalledReplies(world, id));

    const [asked, killedAt] = [model.requests.length, performance.now()];
    command = (await exists()) ? resume() : run();
    if (!wasCalling) continue;
    await until(() => model.requests.length > asked || hasEnded());
    resumeSeconds.push((performance.now() - killedAt) / 1000);
  }

  const { exitCode, stdout, stderr } = await command;
  assert.equal(exitCode, 0, `${JSON.stringify(crashes)}\n${stderr}`);
  const status = JSON.parse(stdout);
  const replies = journalledReplies(world, id);
  const result = {
    outcome: status.outcome,
    tree: git(cwd, 'rev-parse', `${status.branch}^{tree}`),
    branches: git(cwd, 'branch', '--list', 'troupe/*').split('\n').length,
    stages: trail(status),
    calls: status.usage.calls,
    // With these two, a journalled reply that had been asked for again would show as one too many or as one lost.
    replies: replies.length,
    lostReplies: journalled.filter((reply) => !replies.includes(reply)),
    worktrees: readdirSync(join(world.home, 'runs', id, 'work')),
  };
  return {
    result,
    struck: crashes.length - due.length,
    repeatedCalls: model.requests.length - replies.length,
    resumeSeconds,
  };
}

export function readServerRecord({ home }) {
  return JSON.parse(readFileSync(join(home, 'temporal', 'server.json'), 'utf8'));
}

function killServer(world) {
  try {
    process.kill(readServerRecord(world).pid, 'SIGKILL');
  } catch (error) {
    // It has not come back from the last crash yet.
    if (error.code !== 'ESRCH') throw error;
  }
}

function journalledReplies({ home }, id) {
  const log = git(
    join(home, 'runs', id, 'store.git'),
    'log',
    '--format=%B',
    `--glob=refs/troupe/${id}/journals`,
  );
  const entries = log
    .split('\n')
    .filter(Boolean)
    .map((entry) => JSON.parse(entry));
  return entries.filter(({ kind }) => kind === 'reply').map(({ message }) => message.text);
}
