import { packageJson, projects } from '../../support/projects.ts';
import { slow } from '../../support/slow.ts';
import { describeWith, runFiles, withSolution } from './checkout.ts';

const missingToolError = (tool) => ({
  name: 'UserError',
  message: expect.stringContaining(`need \`${tool}\``),
});

test.each([
  ['jest', 'node node_modules/jest/bin/jest.js'],
  ['vitest', 'vitest'],
  ['mocha', 'mocha'],
  ['mocha', 'node node_modules/mocha/bin/mocha.js'],
])('%s could not start as `%s` where the manifest lacks it', async (name, script) => {
  const report = await runFiles({
    ...withSolution(projects[name]),
    ...packageJson({ scripts: { test: script } }),
  });
  expect(report).toMatchObject({
    status: 'could-not-start',
    detail: expect.stringContaining('among the dependencies'),
    loadErrors: [],
  });
});

test('a failed setup is the reason', async () => {
  const report = await runFiles(withSolution(projects.node), { setup: 'echo no database; exit 3' });
  expect(report).toMatchObject({
    status: 'could-not-start',
    detail: expect.stringContaining('no database'),
  });
});

test('a failed install is the reason, and the only one', async () => {
  const manifest = packageJson({
    scripts: { test: 'tsc && node --test' },
    dependencies: { a: 'file:absent.tgz' },
  });
  const report = await runFiles({ ...withSolution(projects.node), ...manifest });
  expect(report).toMatchObject({
    status: 'could-not-start',
    detail: expect.stringMatching(/^The dependencies \(node\) did not install/),
    loadErrors: [],
  });
});

for (const [name, tool] of Object.entries({
  node: 'node',
  go: 'go',
  cargo: 'cargo',
  maven: 'mvn',
})) {
  test(`a missing ${tool} is for the user to fix`, async () => {
    // With no manifest there is no install, which would notice first.
    const running = runFiles(projects[name].tests, { runner: name }, { PATH: '/nowhere' });
    await expect(running).rejects.toMatchObject(missingToolError(tool));
  });
}

describeWith('python3')('pytest', () => {
  test('could not start with an option of a plugin that it lacks', async () => {
    const report = await runFiles({
      ...withSolution(projects.pytest),
      'pytest.ini': '[pytest]\naddopts = --of-a-plugin',
    });
    expect(report).toMatchObject({
      status: 'could-not-start',
      detail: expect.stringContaining('--of-a-plugin'),
    });
  });
});

describeWith('go')('go', () => {
  test('could not start on a module for a later release', async () => {
    const report = await runFiles({
      ...withSolution(projects.go),
      'go.mod': 'module a\n\ngo 1.999\n',
    });
    expect(report).toMatchObject({
      status: 'could-not-start',
      detail: expect.stringContaining('1.999'),
    });
  });
});

describeWith('cargo')('cargo', () => {
  slow(test)('a missing linker is for the user to fix', async () => {
    await expect(
      runFiles(withSolution(projects.cargo), {}, { RUSTFLAGS: '-C linker=absent' }),
    ).rejects.toMatchObject(missingToolError('absent'));
  });
});
