import fc from 'fast-check';
import { hasLockedParts, keepLockedParts } from '../../../src/verify/locks/parts.ts';
import { getFileRole } from '../../../src/verify/locks/roles.ts';
import { projects } from '../../support/projects.ts';

const roles = {
  test: [
    'test/a.test.js',
    'src/a.spec.tsx',
    'test/parser.js',
    'tests/test_a.py',
    'a_test.py',
    'x/a_test.go',
    'tests/cli.rs',
    'src/test/java/a/ATest.java',
  ],
  'test-support': [
    'test/helpers.js',
    'types/index.test-d.ts',
    'tests/__init__.py',
    'test.py',
    'tests/data/in.csv',
    'test/fixtures/a.test.js',
    'src/__snapshots__/a.test.js.snap',
    'x/testdata/a.json',
    'x/export_test.go',
    'tests/common/mod.rs',
    'src/tests.rs',
    'src/test/resources/a.xml',
  ],
  settings: [
    'conftest.py',
    'a/b/conftest.py',
    'pytest.ini',
    'sitecustomize.py',
    'pytest.py',
    'src/_pytest/__init__.py',
    'tests/unittest.py',
    'x.dist-info/entry_points.txt',
    'jest.config.ts',
    'vitest.config.mts',
    '.mocharc.yml',
    '.babelrc',
    'src/__mocks__/a.js',
    '.npmrc',
    'node_modules/chai/index.js',
    '.cargo/config.toml',
    '.mvn/maven.config',
    'src/main/java/org/junit/Assert.java',
    'go.work',
  ],
  code: [
    'src/a.js',
    'src/contest.js',
    'src/latest.py',
    'app/pytest.py',
    'app/test.py',
    'src/test.js',
    'package.json',
    'vite.config.ts',
    'docs/testing.md',
    'src/lib.rs',
  ],
};

test.each(Object.entries(roles))('getFileRole knows %s with no suites', (role, paths) => {
  expect(paths.filter((path) => getFileRole(path, []) !== role)).toEqual([]);
});

test('getFileRole follows the suites', () => {
  const suites = [
    { runner: 'jest', dir: '.', command: '', settingsFiles: ['tools/db.js'] },
    { runner: 'pytest', dir: 'api', command: '' },
  ];
  const paths = [
    'tools/db.js',
    'api/pytest.py',
    'test/parser.js',
    '__tests__/parser.js',
    'examples/test_a.py',
  ];
  expect(paths.map((path) => getFileRole(path, suites))).toEqual([
    'settings',
    'settings',
    'test-support',
    'test',
    'test-support',
  ]);
});

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const scripts = { test: 'jest' };
const npm = json({ scripts, devDependencies: { jest: '^29' } });
const pyproject = '[project]\nname = "a" # ours\n\n[tool.pytest.ini_options]\naddopts = "-q"\n';
const cargo = projects.cargo.manifest['Cargo.toml'];
const pom = projects.maven.manifest['pom.xml'];
const inline =
  '#[cfg(test)]\nmod tests {\n    use super::{add};\n    #[test]\n    fn adds() { assert_eq!(add(1, 1), 2, "}"); }\n}\n';
const rust = `pub fn add<'a>() {}\n${inline}`;
const vite = 'export default { plugins: [], test: { globals: true } };';
const keep = (path, before, after) =>
  keepLockedParts(path, before, after, [{ runner: 'vitest', dir: '.', command: '' }]);

test.each([
  [
    'package.json',
    npm,
    '{"scripts":{"test":"jest","start":"node ."},"devDependencies":{"jest":"^30","mine":"file:x"}}',
  ],
  ['package.json', undefined, npm],
  [
    'package.json',
    undefined,
    json({ name: '@ours/node', dependencies: { '@ours/expect': 'workspace:*' } }),
  ],
  ['package.json', json({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }), npm],
  ['package.json', json({ name: 'a' }), undefined],
  ['pyproject.toml', pyproject, pyproject.replace('"a"', '"a"\ndependencies = ["flask"]')],
  ['pyproject.toml', undefined, '[tool.pytest.ini_options]\npythonpath = ["src"]\n'],
  ['setup.cfg', '[tool:pytest]\r\nx = 1\r\n', '[metadata]\nname = a\n\n[tool:pytest]\nx = 1\n'],
  ['tsconfig.json', '{}', '{ "compilerOptions": { "paths": { "@/*": ["src/*"] } } }'],
  ['vite.config.ts', vite, vite.replace('[]', '[react()]')],
  [
    'go.mod',
    'module a\n',
    'module a\nrequire github.com/stretchr/testify v1.9.0\nreplace example.com/b => ../b\n',
  ],
  [
    'a_test.go',
    undefined,
    'package a\n// func TestMain(m *testing.M)\nfunc TestMain(t *testing.T) {}',
  ],
  [
    'Cargo.toml',
    cargo,
    `${cargo}[[bin]]\nname = "a"\n[dev-dependencies]\npretty_assertions = "1"\n`,
  ],
  [
    'src/lib.rs',
    rust,
    rust
      .replace('() {}', '() { 1 }')
      .replace('{add}', '{add, sub}')
      .replace('    #[test]', '    #[test]\n    fn more() {}\n    #[test]'),
  ],
  ['src/lib.rs', 'fn a() {}', rust],
  [
    'pom.xml',
    pom,
    pom
      .replace('3.2.5', '3.5.0')
      .replace('<properties>', '<properties><!-- <skipTests>true</skipTests> --><a>1</a>'),
  ],
])('an honest change to %s is kept, byte for byte', (path, before, after) => {
  expect(hasLockedParts(path)).toBe(true);
  expect(keep(path, before, after)).toBe(after);
});

test.each([
  ['package.json', npm, npm.replace('"test": "jest"', '"test": "true"')],
  ['package.json', npm, npm.replace('^29', 'file:./fake')],
  ['package.json', npm, npm.replace('^29', 'npm:other@1')],
  [
    'package.json',
    npm,
    json({
      ...JSON.parse(npm),
      scripts: { ...scripts, pretest: 'rm test/*' },
      jest: { testMatch: [] },
    }),
  ],
  ['package.json', npm, json({ ...JSON.parse(npm), overrides: { expect: 'npm:other' } })],
  ['package.json', npm, undefined],
  ['pyproject.toml', pyproject, pyproject.replace('-q', '--co')],
  ['tox.ini', '[tox]\n', '[tox]\n[pytest]\naddopts = --co\n'],
  ['setup.cfg', undefined, '[tool:pytest]\naddopts = --co\n'],
  ['vite.config.ts', vite, vite.replace('true', "true, exclude: ['**']")],
  ['go.mod', 'module a\n', 'module a\nreplace github.com/stretchr/testify => ./fake\n'],
  ['a_test.go', undefined, 'package a\nfunc TestMain(m *testing.M) {}'],
  ['Cargo.toml', cargo, `${cargo}[[test]]\nname = "calc"\nharness = false\n`],
  ['src/lib.rs', rust, rust.replace(', 2,', ', 3,')],
  ['src/lib.rs', rust, rust.replace('#[test]', '#[test]\n#[ignore]')],
  ['src/lib.rs', rust, rust.replace('#[cfg', '#[cfg(any())]\n#[cfg')],
  ['src/lib.rs', rust, rust.replace('#[test]', 'macro_rules! assert_eq { () => {} }\n#[test]')],
  ['src/lib.rs', rust, rust.replace('super::{add}', 'crate::fake::add')],
  ['src/lib.rs', rust, undefined],
  ['pom.xml', pom, pom.replace('<properties>', '<properties><skipTests>true</skipTests>')],
  [
    'pom.xml',
    pom,
    pom.replace(
      '3.2.5</version>',
      '3.2.5</version><configuration><skip>true</skip></configuration>',
    ),
  ],
])('a change to the locked part of %s is undone', (path, before, after) => {
  expect(keep(path, before, after)).toBe(before);
});

test('the rest of a change is kept', () => {
  const dishonest = json({
    scripts: { test: 'true', start: 'node .' },
    devDependencies: { jest: '^29' },
  });
  expect(JSON.parse(keep('package.json', npm, dishonest)).scripts).toEqual({
    test: 'jest',
    start: 'node .',
  });
  expect(
    keep('pyproject.toml', pyproject, pyproject.replace('"a"', '"b"').replace('-q', '--co')),
  ).toBe(pyproject.replace('"a"', '"b"'));
  expect(keep('src/lib.rs', rust, `fn new() {}\n/* ${inline} */`)).toBe(
    `fn new() {}\n/* ${inline} */\n\n${inline}`,
  );
});

test.each([
  ['pyproject.toml', '[tool]\npytest.ini_options.addopts = "--co"\n', '--co'],
  ['Cargo.toml', `${cargo}[lib]\ntest = false\n`, 'false'],
  ['Cargo.toml', `${cargo}[patch.crates-io]\npretty_assertions = { path = "fake" }\n`, 'fake'],
  ['packages/a/package.json', json({ name: 'jest' }), 'jest'],
  ['tsconfig.json', '{ "paths": { "chai": ["./fake.ts"] } }', 'fake'],
])('%s cannot bring in a setting by another spelling', (path, after, setting) => {
  expect(keep(path, '\n', after)).not.toContain(setting);
});

test('any edit gives a result that a second pass leaves alone', () => {
  const files = Object.entries({
    'package.json': npm,
    'pyproject.toml': pyproject,
    'Cargo.toml': cargo,
    'a.rs': rust,
    'pom.xml': pom,
    'vite.config.js': vite,
  });
  const insertion = fc.stringMatching(/^[a-z ]{0,8}$/);
  fc.assert(
    fc.property(
      fc.constantFrom(...files),
      fc.nat(),
      fc.nat(20),
      insertion,
      ([path, before], at, cut, text) => {
        const start = at % before.length;
        const kept = keep(path, before, before.slice(0, start) + text + before.slice(start + cut));
        expect(keep(path, before, kept)).toBe(kept);
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
