import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { testSandbox } from '../../../src/environment/sandbox/self-test.ts';
import { folderWith, shellWith } from './support.ts';

/** Leaves on PATH only these programs, and `mktemp` and `cat`, which keeps the test quick. */
function usePrograms(programs) {
  const basics = ['mktemp', 'cat'].map((name) => [
    `bin/${name}`,
    `#!/bin/sh\nPATH=/usr/bin:/bin exec ${name} "$@"`,
  ]);
  const root = folderWith({ ...Object.fromEntries(basics), ...programs });
  process.env.PATH = join(root, 'bin');
}

test('with no sandbox, it finds each leak', async () => {
  usePrograms({});
  const parent = folderWith();
  const { leaks } = await testSandbox(await openSandbox({ mode: 'none' }), parent);
  expect(leaks).toEqual([
    'read a file outside its folders',
    'write a file outside its folders',
    'connect to a server on this machine',
  ]);
  expect(readdirSync(parent)).toEqual([]);
});

test('it names a toolchain that works only outside the sandbox, but not one that never works', async () => {
  const sandbox = await openSandbox({ mode: 'auto' });
  process.env.HOME = folderWith({ 'go-settings': '' });
  usePrograms({
    'bin/go': `#!/bin/sh\ncat ${process.env.HOME}/go-settings`,
    'bin/java': '#!/bin/sh\nexit 1',
    'bin/ruby': '#!/bin/sh\n',
  });
  expect(await testSandbox(sandbox, folderWith())).toEqual({
    leaks: [],
    failures: [expect.stringMatching(/^A command cannot run go: .*go-settings/)],
    tools: ['ruby'],
  });
});

test("the settings of a version manager's other installations are hidden too", async () => {
  process.env.NVM_DIR = folderWith({
    'versions/node/v18/etc/npmrc': 'token',
    'versions/node/v18/README': 'public',
  });
  const shell = await shellWith(await openSandbox({ mode: 'auto' }));
  const { output } = await shell.run(
    'cd "$NVM_DIR/versions/node/v18"; cat README etc/npmrc 2>/dev/null',
  );
  expect(output).toBe('public');
});
