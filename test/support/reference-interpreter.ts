import fc from 'fast-check';

export const checksByStage = {
  reviewer: { check: 'reviewer', rejection: 'CHANGES REQUESTED' },
  pm_reviewer: { check: 'pm_reviewer', rejection: 'NEEDS_REVISION' },
  test_runner: { check: 'suite', rejection: 'NEEDS_REVISION' },
  test_fix: { check: 'suite', rejection: 'NEEDS_REVISION' },
};

const stage = fc
  .constantFrom('pm', 'senior_engineer', ...Object.keys(checksByStage))
  .map((name) => ({ kind: 'stage', name }));
const parallel = fc
  .uniqueArray(stage, {
    minLength: 2,
    maxLength: 3,
    selector: ({ name }) => checksByStage[name]?.check ?? name,
  })
  .map((steps) => ({ kind: 'parallel', steps }));
const until = fc.constantFrom('APPROVED', 'APPROVED', 'NEEDS_REVISION', 'CHANGES REQUESTED');
const createSteps = (depth) =>
  fc.array(
    fc.oneof(stage, stage, parallel, ...(depth > 0 ? [createLoop(depth), createLoop(depth)] : [])),
    {
      minLength: 1,
      maxLength: 3,
    },
  );
const createLoop = (depth) =>
  fc.record({
    kind: fc.constant('loop'),
    max: fc.integer({ min: 1, max: 3 }),
    until,
    steps: createSteps(depth - 1),
  });

function withKeys(steps, counter = { steps: 0 }) {
  return steps.map((step) => {
    if (step.kind === 'stage') return { ...step, key: `${step.name}_${++counter.steps}` };
    return { ...step, steps: withKeys(step.steps, counter) };
  });
}

export const pipelines = createSteps(2).map((steps) => withKeys(steps));

/** Whether each check in turn approves; it starts over when it runs out. */
export const verdictScripts = fc.array(fc.boolean(), { minLength: 1, maxLength: 12 });

/** The loop rules of docs/pipelines.md, written as plainly as can be. Returns each execution as `key@iteration`. */
export function referenceRun(plan, script) {
  const executions = [];
  let asked = 0;

  function run(steps, iteration) {
    const results = [];
    for (const step of steps) {
      if (step.kind === 'parallel') results.push(...run(step.steps, iteration));
      if (step.kind === 'loop') results.push(...runLoop(step));
      if (step.kind !== 'stage') continue;
      executions.push(`${step.key}@${iteration}`);
      const checker = checksByStage[step.name];
      if (checker)
        results.push({
          check: checker.check,
          verdict: script[asked++ % script.length] ? 'APPROVED' : checker.rejection,
        });
    }
    return results;
  }

  function runLoop({ max, until, steps }) {
    for (let iteration = 1; ; iteration++) {
      const results = run(steps, iteration);
      const standing = results.filter(
        ({ check }, index) => !results.slice(index + 1).some((later) => later.check === check),
      );
      const rejections = standing.filter(({ verdict }) => verdict !== 'APPROVED');
      const lastVerdict = rejections.length > 0 ? rejections.at(-1).verdict : 'APPROVED';
      if (results.length === 0 || lastVerdict === until || iteration === max) return results;
    }
  }

  run(plan, 1);
  return executions;
}
