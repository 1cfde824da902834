import fc from 'fast-check';

export const judgeOf = {
  reviewer: { check: 'reviewer', rejection: 'CHANGES REQUESTED' },
  pm_reviewer: { check: 'pm_reviewer', rejection: 'NEEDS_REVISION' },
  test_runner: { check: 'suite', rejection: 'NEEDS_REVISION' },
  test_fix: { check: 'suite', rejection: 'NEEDS_REVISION' },
};

const stage = fc
  .constantFrom('pm', 'senior_engineer', ...Object.keys(judgeOf))
  .map((name) => ({ kind: 'stage', name }));
const parallel = fc
  .uniqueArray(stage, {
    minLength: 2,
    maxLength: 3,
    selector: ({ name }) => judgeOf[name]?.check ?? name,
  })
  .map((steps) => ({ kind: 'parallel', steps }));
const until = fc.constantFrom('APPROVED', 'APPROVED', 'NEEDS_REVISION', 'CHANGES REQUESTED');
const stepsOf = (depth) =>
  fc.array(fc.oneof(stage, stage, parallel, ...(depth > 0 ? [loopOf(depth), loopOf(depth)] : [])), {
    minLength: 1,
    maxLength: 3,
  });
const loopOf = (depth) =>
  fc.record({
    kind: fc.constant('loop'),
    max: fc.integer({ min: 1, max: 3 }),
    until,
    steps: stepsOf(depth - 1),
  });

function withKeys(steps, counter = { places: 0 }) {
  return steps.map((step) => {
    if (step.kind === 'stage') return { ...step, key: `${step.name}_${++counter.places}` };
    return { ...step, steps: withKeys(step.steps, counter) };
  });
}

export const pipelines = stepsOf(2).map((steps) => withKeys(steps));

/** Whether each judge in turn approves; it starts over when it runs out. */
export const verdictScripts = fc.array(fc.boolean(), { minLength: 1, maxLength: 12 });

/** The loop rules of docs/pipelines.md, written as plainly as can be. Returns each execution as `key@iteration`. */
export function referenceRun(plan, script) {
  const executions = [];
  let asked = 0;

  function run(steps, iteration) {
    const said = [];
    for (const step of steps) {
      if (step.kind === 'parallel') said.push(...run(step.steps, iteration));
      if (step.kind === 'loop') said.push(...runLoop(step));
      if (step.kind !== 'stage') continue;
      executions.push(`${step.key}@${iteration}`);
      const judge = judgeOf[step.name];
      if (judge)
        said.push({
          check: judge.check,
          verdict: script[asked++ % script.length] ? 'APPROVED' : judge.rejection,
        });
    }
    return said;
  }

  function runLoop({ max, until, steps }) {
    for (let iteration = 1; ; iteration++) {
      const said = run(steps, iteration);
      const standing = said.filter(
        ({ check }, index) => !said.slice(index + 1).some((later) => later.check === check),
      );
      const rejections = standing.filter(({ verdict }) => verdict !== 'APPROVED');
      const lastVerdict = rejections.length > 0 ? rejections.at(-1).verdict : 'APPROVED';
      if (said.length === 0 || lastVerdict === until || iteration === max) return said;
    }
  }

  run(plan, 1);
  return executions;
}
