import fc from 'fast-check';
import { interpret } from '../../src/workflows/interpret.ts';
import {
  checksByStage,
  pipelines,
  referenceRun,
  verdictScripts,
} from '../support/reference-interpreter.ts';

async function walk(steps, script, from, asked = 0) {
  const executions = [];
  const stops = [];
  const executor = {
    shouldStop: () => false,
    async execute(stages, position) {
      stops.push({ position: structuredClone(position), executions: executions.length, asked });
      return stages.flatMap(({ key, name }) => {
        executions.push(`${key}@${position.rounds.at(-1)?.iteration ?? 1}`);
        const judge = checksByStage[name];
        if (!judge) return [];
        return [
          {
            check: judge.check,
            isReview: true,
            verdict: script[asked++ % script.length] ? 'APPROVED' : judge.rejection,
          },
        ];
      });
    },
  };
  await interpret(steps, executor, from);
  return { executions, stops };
}

const stage = (name, position) => ({ kind: 'stage', name, key: `${name}_${position}` });
const loop = (max, steps, until = 'APPROVED') => ({ kind: 'loop', max, until, steps });

test('walks any plan as the reference does', async () => {
  await fc.assert(
    fc.asyncProperty(pipelines, verdictScripts, async (steps, script) => {
      expect((await walk(steps, script)).executions).toEqual(referenceRun(steps, script));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a walk that continues from any position does just what was left', async () => {
  await fc.assert(
    fc.asyncProperty(pipelines, verdictScripts, fc.nat(), async (steps, script, pick) => {
      const whole = await walk(steps, script);
      const { position, executions, asked } = whole.stops[pick % whole.stops.length];
      expect((await walk(steps, script, position, asked)).executions).toEqual(
        whole.executions.slice(executions),
      );
    }),
    { seed: 2, numRuns: 300 },
  );
});

test('passing tests do not cancel a review, even from a loop of their own', async () => {
  const steps = [loop(2, [stage('reviewer', 1), loop(5, [stage('test_runner', 2)])])];
  expect((await walk(steps, [false, true])).executions).toEqual([
    'reviewer_1@1',
    'test_runner_2@1',
    'reviewer_1@2',
    'test_runner_2@1',
  ]);
});

test('a check overwrites its own rejection', async () => {
  const steps = [loop(3, [stage('test_runner', 1), stage('test_fix', 2)])];
  expect((await walk(steps, [false, true])).executions).toEqual([
    'test_runner_1@1',
    'test_fix_2@1',
  ]);
});

test('a loop with no check runs once', async () => {
  expect((await walk([loop(3, [stage('pm', 1)])], [true])).executions).toEqual(['pm_1@1']);
});
