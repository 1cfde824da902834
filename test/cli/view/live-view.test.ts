import { jest } from '@jest/globals';
import fc from 'fast-check';
import { drawFrame } from '../../../src/cli/view/live-view.ts';
import { listPlannedStages, RunProgress } from '../../../src/cli/view/run-progress.ts';
import { openRunView } from '../../../src/cli/view/run-view.ts';
import { unpainted } from '../../../src/cli/view/terminal.ts';
import { toPrintable } from '../../../src/core/printable.ts';
import { counts, execution, plan, recorder, statusOf, usageOf } from './support.ts';

const uiUrl = 'http://127.0.0.1:23411/namespaces/default/workflows/todo-3f2a';
const pm = execution('pm_1', 'done', {
  startedAt: 0,
  endedAt: 12_000,
  note: '7 criteria',
  usage: usageOf(2),
});
const building = statusOf(
  2,
  [pm, execution('junior_engineer_2', 'running', { startedAt: 12_000 })],
  { usage: usageOf(2) },
);

const draw = (run, columns = 100, rows = 40) =>
  drawFrame(run, {
    planned: listPlannedStages(plan),
    uiUrl,
    paint: unpainted,
    now: 75_000,
    columns,
    rows,
  });

function progressOf(status, events) {
  const run = new RunProgress();
  run.applyStatus(status);
  for (const event of events) run.applyEvent({ key: status.stages.at(-1).key, ...event }, 75_000);
  return run;
}

test('a frame shows what is done, running and still to come', () => {
  const run = progressOf(building, [
    { kind: 'task', task: 'storage', state: 'working', doing: 'writing src/storage.js' },
    { kind: 'task', task: 'cli', state: 'finished', doing: '' },
    { kind: 'usage', usage: usageOf(3) },
    { kind: 'tests', counts: counts(14, 7) },
    { kind: 'tests', counts: counts(18, 3) },
    { kind: 'notice', text: 'Rate limited' },
  ]);
  expect(draw(run).lines.map((line) => line.trimEnd())).toEqual([
    'todo-3f2a  A todo list',
    '',
    '✓ pm                 12s   3.0k  $0.20  7 criteria',
    '⠋ junior_engineer  1m03s   4.5k  $0.30  14/21 → 18/21',
    '  ! Rate limited',
    '  ├ ⠋ storage  writing src/storage.js',
    '  └ ✓ cli',
    '○ reviewer',
    '○ test_fix',
    '',
    'Tests ━━━━━━━━━━━━━━━━━━━━──── 18/21 passed',
    '1m15s · 5 calls · 7.5k tokens · $0.50',
    uiUrl,
  ]);
});

test("a later round starts without the earlier one's tasks and counts", () => {
  const run = progressOf(statusOf(1, [execution('reviewer_3', 'running')]), [
    { kind: 'task', task: 'main', state: 'working', doing: 'reading a.js' },
    { kind: 'usage', usage: usageOf(3) },
  ]);
  run.applyStatus(
    statusOf(2, [
      execution('reviewer_3', 'done'),
      execution('reviewer_3', 'running', { iteration: 2 }),
    ]),
  );
  const text = draw(run).lines.join('\n');
  expect(text).toContain('reviewer round 2/3');
  expect(text).not.toMatch(/reading a\.js|4\.5k/);
});

test("a notice of the command's own stays until the next status", () => {
  const run = progressOf(building, [
    { key: 'start', kind: 'notice', text: 'Waiting for the Temporal server' },
  ]);
  expect(draw(run).lines).toContain('  ! Waiting for the Temporal server');
  run.applyStatus({ ...building, revision: 3 });
  expect(draw(run).lines.join('')).not.toContain('Waiting');
});

test('every frame fits its terminal, holds no control character, and keeps the running stage in sight', () => {
  const text = fc.string({
    unit: fc.constantFrom(
      'a',
      'long words ',
      '\n',
      '\t',
      '\r',
      '\x1b[2J',
      '\x07',
      '\x9b',
      '\u202e',
    ),
    maxLength: 20,
  });
  const size = {
    columns: fc.integer({ min: 20, max: 140 }),
    rows: fc.integer({ min: 1, max: 50 }),
  };
  const property = fc.property(
    fc.record({ ...size, notes: fc.array(text), tasks: fc.array(text) }),
    ({ columns, rows, notes, tasks }) => {
      const stages = [...notes.map((note) => ({ ...pm, note })), building.stages[1]];
      const events = tasks.flatMap((task) => [
        { kind: 'task', task, state: 'working', doing: task },
        { kind: 'notice', text: task },
      ]);
      const { lines, height } = draw(
        progressOf(statusOf(1, stages, { title: notes.join(''), tests: counts(1, 1) }), events),
        columns,
        rows,
      );

      expect(height).toBeLessThanOrEqual(rows);
      expect(
        lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / columns)), 0),
      ).toBe(height);
      expect(lines.join('')).not.toMatch(/[\p{Cc}\u202e]/u);
      if (rows >= 3) expect(lines.join('\n')).toContain('junior_engineer');
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

describe('on a terminal', () => {
  const variables = { ...process.env };
  const colour = /\[3\dm/;
  let stream;

  beforeEach(() => {
    jest.useFakeTimers();
    Object.assign(process.env, { TERM: 'xterm', NO_COLOR: '' });
    stream = recorder({ isTTY: true, columns: 0, rows: 0 });
  });

  afterEach(() => {
    jest.useRealTimers();
    process.env = { ...variables };
  });

  function writtenBy(act) {
    stream.text = '';
    act();
    jest.advanceTimersByTime(500);
    return stream.text;
  }

  test('a pause lasts until a newer status, and a close is final', () => {
    const view = openRunView({ stream, plan });
    expect(writtenBy(() => view.status(building))).toMatch(colour);
    expect(toPrintable(writtenBy(view.pause))).toContain('junior_engineer');
    expect(writtenBy(() => view.status(building))).toBe('');
    expect(writtenBy(() => view.status({ ...building, revision: 3 }))).toContain('junior_engineer');
    view.close();
    expect(writtenBy(() => view.status({ ...building, revision: 4 }))).toBe('');
  });

  test('NO_COLOR takes the colour away, and a dumb terminal gets plain lines', () => {
    process.env.NO_COLOR = '1';
    const view = openRunView({ stream });
    expect(writtenBy(() => view.status(building))).not.toMatch(colour);
    view.close();
    process.env.TERM = 'dumb';
    expect(writtenBy(() => openRunView({ stream }).status(building))).toMatch(
      /^[^\p{Cc}]+\n\[pm\] done earlier.*\n\[junior_engineer\] started\n$/u,
    );
  });
});
