import { execa } from 'execa';
import { describeInBrowser } from '../../support/browser.ts';
import { shell, submit, write } from '../../support/model-server.ts';
import { exhaustive } from '../../support/slow.ts';
import { calculator } from '../../support/team.ts';
import { git, useWorld } from '../../support/troupe.ts';
import { openPage, startDashboard } from './page.ts';

const world = useWorld();
const tasks = ['alpha', 'beta', 'gamma', 'delta', 'epsilon'];
/** These two add a line at the same place in one file. */
const inConflict = ['alpha', 'beta'];

const formatTest = (name, file) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ${name} } from '../${file}';
test('${name}', () => assert.equal(${name}, '${name}'));
`;

function answer({ run, stage }) {
  const file = inConflict.includes(run) ? 'shared.js' : `${run}.js`;
  const steps = {
    qa_write: write(`test/${run}.test.js`, formatTest(run, file)),
    senior_engineer: shell(`echo "export const ${run} = '${run}';" >> ${file}`),
    sync: shell(`grep -v '^[<=>|]' shared.js > both && mv both shared.js`),
  };
  return [steps[stage], submit()];
}

exhaustive(describeInBrowser)('five detached tasks, two of them in conflict', () => {
  test('are all merged from the page', async () => {
    const cwd = world.repository({
      ...calculator.manifest,
      'pipeline.yaml': 'stages: [qa_write, senior_engineer]\n',
      'shared.js': "export const first = 'first';\n",
      'test/first.test.js': formatTest('first', 'shared.js'),
    });
    const model = await world.model(answer);
    for (const id of tasks)
      await world.troupe(['run', `Add ${id}`, '--detach', '--id', id], { cwd, model });

    const { url } = await startDashboard(world, { cwd, model });
    const { page } = await openPage(url);
    page.setDefaultTimeout(400_000);
    const row = (id) => page.getByRole('article', { name: `Add ${id}` });
    await page.getByRole('heading', { name: 'Ready to merge 5' }).waitFor();
    const firstMerge = Date.now();
    // All at once, so the branch moves under the syncs.
    for (const id of tasks) await row(id).getByRole('button', { name: 'Merge' }).press('Enter');
    for (const id of tasks) await row(id).getByText('Merged into main').waitFor();

    for (const id of tasks) {
      const start = await row(id).locator('time').getAttribute('datetime');
      expect(Date.parse(start)).toBeLessThan(firstMerge);
    }
    const resolvers = model.requests.filter(({ stage }) => stage === 'sync').map(({ run }) => run);
    expect(new Set(resolvers).size).toBe(1);
    expect(inConflict).toContain(resolvers[0]);
    expect(git(cwd, 'status', '--porcelain')).toBe('');
    const { stdout } = await execa('node', ['--test', '--test-reporter=tap'], { cwd });
    expect(stdout).toMatch(/^# pass 6\n# fail 0$/m);
  }, 600_000);
});
