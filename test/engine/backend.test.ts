import { UserError } from '../../src/core/errors.ts';
import { noUsage } from '../../src/core/usage.ts';
import { useEngine } from '../support/engine.ts';
import { projects } from '../support/projects.ts';
import { slow } from '../support/slow.ts';
import { writeFiles } from '../support/troupe.ts';

const engine = useEngine();
const { manifest, tests, testFile, sourceFile, wrong, honest } = projects.node;

/** A backend with no model and no tools. It writes these files, and submits until it is accepted or has failed. */
function createWritingBackend(files, { asks = true } = {}) {
  const validations = [];
  async function run(task, source) {
    const checkout = await source.open();
    writeFiles(checkout.worktree.dir, files);
    for (const path of Object.keys(files)) await checkout.recordWrite(path);
    const tree = await checkout.snapshot().finally(() => checkout.release());
    const output = task.outputSchema.parse({ summary: 'Done' });
    if (!asks) return { output, tree, usage: noUsage };
    for (;;) {
      const earlierErrors = validations.map(({ error }) => error);
      const validation = await task.validate({ output, tree, failedWrites: [], earlierErrors });
      validations.push(validation);
      if (validation.status === 'failed') throw new UserError(validation.error);
      if (validation.status === 'accepted')
        return { output, tree: validation.tree, usage: noUsage };
    }
  }
  return { run, validations };
}

describe('a backend that is not the tool loop', () => {
  test('has its work delivered, without its changes to locked tests', async () => {
    const weakened = { [testFile]: tests[testFile].replace(', 5)', ', -1)') };
    const backend = createWritingBackend({ ...wrong, ...weakened });
    const run = await engine.run(backend, {
      stages: ['senior_engineer'],
      files: { ...manifest, ...tests, ...honest },
    });
    expect(backend.validations[0].error).toContain(`has been undone:\n${testFile}`);
    expect(run.notices).toContain(`Undid changes to what is locked: ${testFile}`);
    expect(run.outcome).toBe('red');
    expect(run.file(testFile)).toBe(tests[testFile]);
    expect(run.file(sourceFile)).toBe(wrong[sourceFile]);
  });

  slow(test)('cannot escape the locks by skipping validation', async () => {
    const weakened = { [testFile]: tests[testFile].replace(', 5)', ', -1)') };
    const backend = createWritingBackend({ ...wrong, ...weakened }, { asks: false });
    const run = await engine.run(backend, {
      stages: ['senior_engineer'],
      files: { ...manifest, ...tests, ...honest },
    });
    expect(run.outcome).toBe('red');
    expect(run.file(testFile)).toBe(tests[testFile]);
  });

  test("is held to the stage's validation", async () => {
    const backend = createWritingBackend(tests);
    const run = await engine.run(backend, {
      stages: ['qa_write'],
      files: { ...manifest, ...honest },
    });
    const statuses = backend.validations.map(({ status }) => status);
    expect(statuses).toEqual(['returned', 'returned', 'returned', 'failed']);
    expect(run.outcome).toBe('paused');
    expect(run.reasons).toEqual([expect.stringContaining('No test fails')]);
  });
});
