import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { detectChecks } from '../../src/verify/checks/detect.ts';
import { isNamedForTests } from '../../src/verify/lock-rules.ts';
import { keepCheckSettings } from '../../src/verify/locks/check-settings.ts';
import {
  adderTeam,
  honest,
  manifest,
  quickStages,
  sourceFile,
  submitFiles,
  testFile,
  tests,
} from '../support/adder.ts';
import { useEngine } from '../support/engine.ts';
import { shell, submit } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { inTurn } from '../support/team.ts';

const detect = (files) =>
  detectChecks({ files: Object.keys(files), read: async (path) => files[path] });
const withScripts = (scripts, more) => ({
  'package.json': JSON.stringify({
    ...JSON.parse(manifest['package.json']),
    scripts: { test: 'node --test', ...scripts },
    ...more,
  }),
});
const workflow = (...steps) => ({
  '.github/workflows/ci.yml': JSON.stringify({
    on: 'push',
    jobs: { ci: { 'runs-on': 'ubuntu-latest', steps } },
  }),
});

describe('detection', () => {
  test.each([
    [
      'scripts, each once',
      withScripts({
        lint: 'npm run lint:js',
        'lint:js': 'eslint .',
        'lint:fix': 'eslint --fix .',
        typecheck: 'tsc --noEmit',
        check: 'npm run lint && npm test',
      }),
      ['npm run lint', 'npm run typecheck'],
    ],
    [
      'a workflow, before the script that repeats it',
      {
        ...withScripts({ lint: 'eslint .' }),
        ...workflow({ run: 'npx eslint .' }, { run: 'mypy .', 'working-directory': 'api' }),
      },
      ['npx eslint .', 'cd api && mypy .'],
    ],
    [
      'a check that differs only in how it prints, once',
      workflow({ run: 'make lint' }, { run: 'make lint', env: { PYTHONUNBUFFERED: 1 } }),
      ['make lint'],
    ],
    [
      "lint-staged's Biome, which checks unless it is told to write",
      {
        ...withScripts({}, { 'lint-staged': { '*.json': 'biome check --write' } }),
        '.husky/pre-commit': 'npx lint-staged',
      },
      [expect.stringMatching(/ npx --no-install biome check$/)],
    ],
    [
      'a script that only its content gives away',
      withScripts({ format: 'prettier -c .', validate: 'tsc --noEmit', tidy: 'eslint --fix .' }),
      ['npm run format', 'npm run validate'],
    ],
    [
      "a package's script, where the root has none",
      {
        'web/package.json': '{ "scripts": { "lint": "eslint ." } }',
        'examples/a/package.json': '{ "scripts": { "lint": "eslint ." } }',
      },
      ['cd web && npm run lint'],
    ],
    [
      'a step that only its title gives away',
      workflow(
        { name: 'Install the linter', run: './tools/get.sh' },
        { name: 'Code style', run: 'node tools/rules.mjs\necho done' },
        { name: 'Notify', run: './tools/tell.sh' },
      ),
      ['node tools/rules.mjs'],
    ],
    [
      'go vet, for a machine without golangci-lint',
      workflow({ uses: 'golangci/golangci-lint-action@v6' }),
      ['golangci-lint run', 'go vet ./...'],
    ],
    [
      "go vet, inside a branch of CircleCI's shell",
      {
        'go.mod': 'module a\n',
        '.circleci/config.yml':
          'jobs: { a: { steps: [run: { command: "if true; then go vet -v ./...; fi" }] } }',
      },
      ['go vet ./...'],
    ],
    [
      'other CI services, less a job that may fail',
      {
        '.circleci/config.yml':
          'jobs: { a: { working_directory: ~/a, steps: [checkout, run: flake8, run: { command: mypy ., working_directory: api }] } }',
        '.gitlab-ci.yml':
          'lint: { script: [cd web, npx eslint .] }\nold: { script: pylint a, allow_failure: true }',
        '.travis.yml': 'install: pip install black\nscript: [pytest, black --check .]',
      },
      ['flake8', 'cd api && mypy .', 'cd web && npx eslint .', 'black --check .'],
    ],
    [
      "the tasks of Python's task runners",
      {
        'pyproject.toml': `[tool.poe.tasks]
mypy = "mypy"
check = ["test", "lint"]
fmt = "ruff format ."
lint.sequence = [{ cmd = "ruff check ." }, { cmd = "ruff format --check ." }]
[tool.pdm.scripts]
lint = { composite = ["flake8 {args}", "pytest"] }
[tool.hatch.envs.types.scripts]
check = "pyright {args:src tests}"`,
      },
      ['mypy', 'ruff check .', 'ruff format --check .', 'flake8', 'pyright src tests'],
    ],
    [
      "a hook's own script",
      { '.githooks/pre-commit': 'sh tools/rules.sh\n' },
      ['sh tools/rules.sh'],
    ],
    [
      "Maven's plugins",
      {
        'pom.xml': '<a>maven-checkstyle-plugin</a><a>spotless-maven-plugin</a>',
        ...workflow({ run: './mvnw -B spotless:check' }),
      },
      ['./mvnw -B spotless:check', 'mvn -B -q checkstyle:check'],
    ],
    ['an action', workflow({ uses: 'astral-sh/ruff-action@v3' }), ['ruff check .']],
    [
      'pre-commit',
      {
        '.pre-commit-config.yaml':
          'repos:\n- repo: x\n  rev: v0.6.9\n  hooks: [{ id: ruff, args: [--fix], exclude: ^docs/ }]',
      },
      [
        "git ls-files -z | grep -zE '\\.py$' | grep -zvE '^docs/' | xargs -0 -r ruff check --force-exclude",
      ],
    ],
    [
      'a git hook',
      { '.husky/pre-commit': '#!/bin/sh\nnpx tsc --noEmit\nnpm test\n' },
      ['npx tsc --noEmit'],
    ],
  ])('%s', async (_, files, commands) => {
    expect((await detect(files)).checks.map(({ command }) => command)).toEqual(commands);
  });

  test.each([
    ['pnpm lint && vitest run', true],
    ['mocha && npm run lint', true],
    ['eslint . && mocha', true],
    ['npm run lint; mocha', false],
    ['npm run lint && mocha || true', false],
    ['cd web && npm run lint && mocha', false],
    ['npm run lint:css && mocha', false],
    ['mocha', false],
  ])('the test script `%s` stands for the lint script: %s', async (script, expected) => {
    const { checks } = await detect(withScripts({ test: script, lint: 'eslint .' }));
    expect(checks.map((check) => check.isInTestScript === true)).toEqual([expected]);
  });

  test('a hook that cannot be run is named', async () => {
    const files = { '.pre-commit-config.yaml': 'repos: [{ repo: x, hooks: [{ id: gitleaks }] }]' };
    expect((await detect(files)).unsupported).toEqual(['gitleaks of .pre-commit-config.yaml']);
  });

  test('a check of formatting gives the formatter, with its options', async () => {
    const { formatters } = await detect(
      withScripts({ lint: 'eslint . && prettier --no-semi --check .' }),
    );
    expect(formatters.map(({ command }) => command)).toEqual([
      'prettier --write --ignore-unknown --no-semi "$@"',
    ]);
  });

  test("Maven's check of Spotless gives its formatter", async () => {
    const { formatters } = await detect({ 'pom.xml': '<id>spotless-maven-plugin</id>' });
    expect(formatters).toMatchObject([
      { command: '(mvn -B -q spotless:check) || (mvn -B -q spotless:apply)' },
    ]);
  });

  test.each([
    ['src test/', '"$@"', ['src/a.js', 'test/a.js']],
    ['src README', 'src README', ['src/a.js', 'test/a.js', 'srcs/a.js']],
    ['--config src test', '--config src test', ['src/a.js', 'test/a.js', 'srcs/a.js']],
  ])('`prettier -w %s` is run on %s', async (named, given, formatted) => {
    const paths = ['src/a.js', 'test/a.js', 'srcs/a.js'];
    const { formatters } = await detect({
      ...withScripts({ format: `prettier -w ${named}` }),
      ...Object.fromEntries(paths.map((path) => [path, ''])),
    });
    expect(formatters).toMatchObject([{ command: `prettier --write --ignore-unknown ${given}` }]);
    expect(paths.filter((path) => formatters[0].files.test(path))).toEqual(formatted);
  });
});

describe('settings behind a check', () => {
  const tsconfig = (options, more) =>
    `// Ours\n${JSON.stringify({ compilerOptions: { strict: true, ...options }, include: ['src'], ...more })}`;
  test.each([
    ['strict off', tsconfig({ strict: false })],
    ['a part of strict off', tsconfig({ strictNullChecks: false })],
    ['a file left out', tsconfig({}, { exclude: ['src/add.ts'] })],
    ['the file removed', undefined],
  ])('%s is put back', (_, after) => {
    expect(keepCheckSettings('tsconfig.json', tsconfig(), after, ['tsc'])).toBe(tsconfig());
  });

  test('a tsconfig may gain a library and a folder', () => {
    const after = tsconfig({ lib: ['es2023'] }, { include: ['src', 'bin'] });
    expect(keepCheckSettings('tsconfig.json', tsconfig(), after, ['tsc'])).toBe(after);
  });

  test("a linter's section is put back, and the rest of the file stands", () => {
    const pyproject = (name, strict) =>
      `[project]\nname = "${name}"\n[tool.mypy]\nstrict = ${strict}\n`;
    expect(
      keepCheckSettings('pyproject.toml', pyproject('a', true), pyproject('b', false), ['mypy .']),
    ).toBe(pyproject('b', true));
  });
});

test.each([
  ['src/species.js', false],
  ['testimonials.py', false],
  ['src/spec-parser.js', false],
  ['src/testHelpers.js', true],
  ['support/fake_clock.py', true],
])('%s is named for tests: %s', (path, expected) => {
  expect(isNamedForTests(path)).toBe(expected);
});

describe('in a run', () => {
  const { run, repository } = useEngine();
  const noTodo = withScripts({ lint: '! grep -rnH TODO --include=*.js .' });
  const withTodo = { [sourceFile]: `// TODO\n${honest[sourceFile]}` };

  slow(test)("the repository's lint script must pass, unless `checks` is empty", async () => {
    const team = adderTeam({ senior_engineer: submitFiles(withTodo) });
    const result = await run(team, { stages: quickStages, files: noTodo });
    expect(result.reasons).toEqual(['The check `npm run lint` failed with exit code 1']);
    const unchecked = await run(team, {
      stages: quickStages,
      files: noTodo,
      config: { checks: [] },
    });
    expect(unchecked.outcome).toBe('green');
  });

  slow(test)('what cannot count is named, and holds nothing up', async () => {
    const cwd = repository(withScripts({ lint: 'false', typecheck: 'no-such-checker' }));
    writeFileSync(join(cwd, '.git/hooks/pre-commit'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    const silenced = { [sourceFile]: `// eslint-disable-next-line\n${honest[sourceFile]}` };
    const engineer = submitFiles(silenced, { summary: 'Add the adder\n\nmypy was NOT run.' });
    const result = await run(adderTeam({ senior_engineer: engineer }), {
      stages: [...quickStages, 'reviewer'],
      cwd,
    });
    expect(result.outcome).toBe('green');
    expect(result.state.warnings).toEqual([
      'Not checked, says senior_engineer: "mypy was NOT run."',
      `The change silences a check on 1 line: ${sourceFile}:1.`,
      'The check `npm run lint` of package.json was not required: it fails here, as it did before the change.',
      'The check `npm run typecheck` of package.json was not run: it cannot start here.',
      'Your git hook .git/hooks/pre-commit was not run: the sandbox does not hold it.',
    ]);
    expect(JSON.stringify(result.asked('reviewer'))).toContain(
      `${sourceFile}:1: // eslint-disable`,
    );
    expect(result.report()).toMatch(
      /^# \S+ green\n\n## The change\n[^#]*> Add the adder[^#]*## What was not checked\n\n- .*mypy/,
    );
  });

  slow(test)(
    "pre-commit's hooks go by their own commands, and one that npx would have to fetch was not run",
    async () => {
      const hooks = `repos:
  - repo: https://github.com/rbubley/mirrors-prettier
    hooks: [{ id: prettier }]
  - repo: local
    hooks: [{ id: lint, entry: 'sh lint.sh', language: system }]
`;
      const files = {
        ...manifest,
        '.pre-commit-config.yaml': hooks,
        'lint.sh': '! grep "// TO[D]O" "$@"\n',
      };
      const team = adderTeam({ senior_engineer: submitFiles(withTodo) });
      const result = await run(team, { stages: quickStages.slice(0, 2), files });
      expect(result.reasons).toEqual(['The check `sh lint.sh` failed with exit code 123']);
      expect(result.report()).toContain(
        'Check `prettier --check --ignore-unknown`: cannot run here',
      );
    },
  );

  test('a check of the settings that cannot start pauses the run before any model call', async () => {
    const result = await run(adderTeam(), {
      stages: quickStages,
      files: manifest,
      config: { checks: ['no-such-linter'] },
    });
    expect(result.pause.message).toContain('The check `no-such-linter` cannot start here');
    expect(result.requests).toEqual([]);
  });

  test('the formatter takes the new code and tests, and leaves a file that was never formatted', async () => {
    const files = {
      ...manifest,
      Makefile: "format:\n\tfind . -name '*.js' -exec perl -pi -e 's/;;/;/' {} +\n",
      'old.js': 'let a;;\n',
    };
    const result = await run(
      adderTeam({
        qa_write: submitFiles({ [testFile]: `${tests[testFile]}let b;;\n` }),
        senior_engineer: submitFiles({
          [sourceFile]: `${honest[sourceFile]}let c;;\n`,
          'old.js': 'let a;;\nlet d;\n',
        }),
      }),
      { stages: quickStages, files },
    );
    expect(result.file(testFile)).toBe(`${tests[testFile]}let b;\n`);
    expect(result.file(sourceFile)).toBe(`${honest[sourceFile]}let c;\n`);
    expect(result.file('old.js')).toBe('let a;;\nlet d;\n');
  });

  slow(test)('QA, not a fixer, repairs its own test for a check', async () => {
    const qa = inTurn(
      submitFiles({ [testFile]: `// TODO\n${tests[testFile]}` }),
      submitFiles(tests),
    );
    const result = await run(adderTeam({ qa_write: qa }), { stages: quickStages, files: noTodo });
    expect(result.outcome).toBe('green');
    expect(result.asked('test_fix')).toEqual([]);
  });

  exhaustive(test)(
    'the same where the test script runs the linter, which then counts as passed',
    async () => {
      const qa = inTurn(
        submitFiles({ [testFile]: `// TODO\n${tests[testFile]}` }),
        submitFiles(tests),
      );
      const rules = { 'no-warning-comments': 'error' };
      const files = {
        ...withScripts(
          { test: 'npm run lint && node --test', lint: 'eslint .' },
          { devDependencies: { eslint: '9.39.2' } },
        ),
        'eslint.config.js': `export default [${JSON.stringify({ rules })}];\n`,
        'test/old.test.js': "import test from 'node:test';\ntest('old', () => {});\n",
      };
      const result = await run(adderTeam({ qa_write: qa }), { stages: quickStages, files });
      expect(result.outcome).toBe('green');
      expect(result.asked('test_fix')).toEqual([]);
      expect(result.report()).toContain('Check `npm run lint`: passed');
    },
  );

  slow(test)('QA may delete a settings file that it wrote', async () => {
    const result = await run(
      adderTeam({
        qa_write: submitFiles({ ...tests, 'tsconfig.json': '{}\n', '.env.ci': 'A=1\n' }),
        qa_engineer: [shell('rm tsconfig.json .env.ci'), submit()],
      }),
      { stages: ['qa_write', 'senior_engineer', 'qa_engineer'], files: manifest },
    );
    expect(result.outcome).toBe('green');
    expect(result.files()).toEqual(['package.json', sourceFile, testFile]);
  });
});
