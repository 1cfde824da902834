import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../src/core/paths.ts';
import { withClient } from '../support/histories.ts';
import { submit, write } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { team } from '../support/team.ts';
import { useWorld } from '../support/troupe.ts';

const world = useWorld();
const script = team({ senior_engineer: [write('notes.txt', 'one\n'), submit()] });
const files = { 'pipeline.yaml': 'stages: [pm, approval, senior_engineer]\n' };

/**
 * Copies the built program, with one change to its workflow code. Returns a function that runs it.
 */
function createBrokenProgram(pattern, replacement) {
  const root = world.folder();
  for (const name of readdirSync(packageRoot).filter((each) => each !== 'dist'))
    symlinkSync(join(packageRoot, name), join(root, name));
  cpSync(join(packageRoot, 'dist'), join(root, 'dist'), { recursive: true });
  const bundle = join(root, 'dist', 'workflows.js');
  const code = readFileSync(bundle, 'utf8');
  expect(code).toMatch(pattern);
  writeFileSync(bundle, code.replace(pattern, replacement));
  const env = { ...world.env, OPENAI_API_KEY: 'sk-never-used-0123456789' };
  return (...args) =>
    execa(process.execPath, [join(root, 'dist', 'troupe.js'), ...args], {
      cwd: root,
      env,
      extendEnv: false,
      reject: false,
    });
}

async function startPausedRun(id) {
  const run = await world.run(script, { files, args: ['--id', id] });
  expect(run.status.pause.kind).toBe('approval');
  return run;
}

/**
 * Approves the run, and takes its workflow task without ever answering, as a killed worker does.
 */
function approveAndAbandonTask(id) {
  return withClient(world, async (client) => {
    const namespace = 'default';
    await client.workflowService.resetStickyTaskQueue({ namespace, execution: { workflowId: id } });
    await client.workflow.getHandle(id).signal('approve');
    const taskQueue = { name: `troupe-run-${id}` };
    const task = await client.withDeadline(Date.now() + 60_000, () =>
      client.workflowService.pollWorkflowTaskQueue({ namespace, taskQueue }),
    );
    expect(task.workflowExecution.workflowId).toBe(id);
  });
}

slow(test.concurrent)(
  'a history that no longer replays is reported by every command, and the right troupe continues',
  async () => {
    const { next, requests } = await startPausedRun('renamed');
    const broken = createBrokenProgram(/activities\[name\]/, 'activities[`new-${name}`]');

    const approved = await broken('approve', 'renamed', '--json', '--wait');
    expect(approved.exitCode).toBe(3);
    expect(approved.stderr).toMatch(/Nondeterminism.*new-troupe\.start[^]*Nothing is lost/);
    expect(approved.stderr.split('\n').at(-1)).toBe('troupe resume renamed');
    expect(JSON.parse(approved.stdout)).toMatchObject({
      outcome: 'paused',
      pause: { kind: 'failure', message: expect.stringContaining('Nondeterminism') },
    });

    const reported = { exitCode: 3, stderr: expect.stringContaining('Nondeterminism') };
    expect(await broken('resume', 'renamed')).toMatchObject(reported);
    expect(await next('logs', '--follow')).toMatchObject(reported);
    expect((await next('status')).stdout).toContain('Nondeterminism');

    const resumed = await next('resume', '--json');
    expect(resumed.exitCode).toBe(0);
    expect(resumed.status.outcome).toBe('untested');
    expect(requests.map(({ stage }) => stage)).toEqual(['pm', 'senior_engineer']);
  },
);

exhaustive(test.concurrent)(
  'workflow code that throws is reported, also after a task that timed out',
  async () => {
    const { next } = await startPausedRun('throws');
    const broken = createBrokenProgram(/kind: ?['"]approve['"]\s*\}/, 'kind: missingName }');
    await approveAndAbandonTask('throws');

    expect(await broken('resume', 'throws')).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining('missingName is not defined'),
    });
    expect((await next('retry', '--json')).status.outcome).toBe('untested');
  },
);

slow(test.concurrent)('a workflow task that timed out with its worker is no error', async () => {
  const { next } = await startPausedRun('abandoned');
  await approveAndAbandonTask('abandoned');

  const resumed = await next('resume');
  expect(resumed.exitCode).toBe(0);
  expect(resumed.stderr).not.toMatch(/workflow task|cannot continue/);
});
