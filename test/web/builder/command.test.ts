import { once } from 'node:events';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { packageRoot } from '../../../src/core/paths.ts';
import { afterThisTest, makeProject } from './project.ts';

function troupe(...args) {
  const options = { cwd: makeProject().root, nodeOptions: [], ipc: false, reject: false };
  const child = execaNode(join(packageRoot, 'dist/troupe.js'), args, options);
  afterThisTest(() => {
    child.kill();
    return child;
  });
  return child;
}

test.each([
  [['builder', '--no-open'], 'pipeline.yaml'],
  [['--config-builder', '--no-open'], 'pipeline.yaml'],
  [['--pipeline', 'ci/fast.yaml', '--no-open', '--config-builder'], 'ci/fast.yaml'],
])('%j prints an address that works', async (args, file) => {
  const [output] = await once(troupe(...args).stdout, 'data');
  const [first, second] = String(output).split('\n');
  expect(first).toMatch(/^Pipeline Builder running at: http:\/\/127\.0\.0\.1:\d+\/\S+$/);
  expect(second).toBe(`Open in browser to edit ${file}`);
  expect(await (await fetch(first.split(' ').at(-1))).text()).toContain('<title>Pipeline Builder');
});

test('the builder does not become the default command', async () => {
  const [plain, mistyped] = await Promise.all([troupe(), troupe('biulder')]);
  expect(plain.stdout + plain.stderr).toContain('Usage: troupe');
  expect(mistyped).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("unknown command 'biulder'"),
  });
});
