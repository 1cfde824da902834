import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import {
  adderTeam,
  addsTwo,
  addsZero,
  formatTests,
  honest,
  manifest,
  noChange,
  quickStages,
  submitFiles,
  testFile,
  tests,
  wrong,
} from '../support/adder.ts';
import { useEngine } from '../support/engine.ts';
import { call, shell, submit } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { inTurn } from '../support/team.ts';
import { git } from '../support/troupe.ts';

const engine = useEngine();

describe('locks', () => {
  slow(test)(
    'stop a fixer who changes the expected value, by file tool and then by shell',
    async () => {
      const edit = call('edit_file', { path: testFile, old: ', 5)', new: ', -1)' });
      const fixer = inTurn(
        [edit],
        [shell(`sed -i.old s/5/-1/ ${testFile}; rm ${testFile}.old`), submit()],
        noChange,
      );
      const run = await engine.run(
        adderTeam({ senior_engineer: submitFiles(wrong), test_fix: fixer }),
        {
          stages: quickStages,
          files: manifest,
        },
      );
      const [, afterEdit, afterShell] = run.asked('test_fix').map(({ last }) => last);
      expect(afterEdit).toContain('dispute it');
      expect(afterShell).toContain('has been undone');
      expect(run.outcome).toBe('red');
      expect(run.file(testFile)).toBe(tests[testFile]);
    },
  );

  test('open only where --unlock says, and the report lists what changed there', async () => {
    const files = { ...manifest, ...honest, ...tests, 'test/other.test.js': formatTests(addsZero) };
    const rename = [shell(`mv ${testFile} test/sum.test.js; rm test/other.test.js`), submit()];
    const run = await engine.run(adderTeam({ senior_engineer: rename }), {
      stages: ['senior_engineer'],
      files,
      unlock: ['calc.*'],
    });
    const testFiles = run.files().filter((path) => path.startsWith('test/'));
    expect(run.outcome).toBe('green');
    expect(testFiles).toEqual(['test/other.test.js', 'test/sum.test.js']);
    expect(run.report()).toContain('was removed under `--unlock`');
  });

  slow(test)('follow a test that is a symlink', async () => {
    const cwd = engine.repository({
      ...manifest,
      ...wrong,
      'shared/cases.js': tests[testFile],
      'test/.keep': '',
    });
    symlinkSync('../shared/cases.js', join(cwd, testFile));
    git(cwd, 'add', '--all');
    git(cwd, 'commit', '--message', 'Link');
    const script = adderTeam({
      senior_engineer: [shell(`sed -i s/5/-1/ shared/cases.js`), submit()],
      test_fix: submitFiles(honest),
    });
    const run = await engine.run(script, { stages: quickStages.slice(1), cwd, fixFailing: true });
    expect(run.outcome).toBe('green');
    expect(run.file('shared/cases.js')).toBe(tests[testFile]);
    expect(run.asked('test_fix')).toHaveLength(1);
  });

  slow(test)(
    'let engineers add tests and helpers, but those alone never make a run green',
    async () => {
      const own = {
        'test/mine.test.js': `import './support/x.js';\n${formatTests(addsTwo)}`,
        'test/support/x.js': '',
      };
      const script = adderTeam({ senior_engineer: submitFiles({ ...honest, ...own }) });
      const [beside, alone] = await Promise.all(
        [quickStages, quickStages.slice(1)].map((stages) =>
          engine.run(script, { stages, files: manifest }),
        ),
      );
      expect(beside.outcome).toBe('green');
      expect(beside.tests.passed).toBe(3);
      expect(alone.outcome).toBe('untested');
      expect(alone.tests.passed).toBe(1);
    },
  );
});
