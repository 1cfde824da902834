import { keepOnlyAdditions } from '../../src/verify/locks/manifests.ts';

const keep = (path, before, after) => keepOnlyAdditions(path, before, before, after);
const manifest = { name: 'shop', bin: 'a.js', scripts: { test: 'node --test', build: 'tsc' } };

test('QA adds to package.json, and what it drops or changes comes back', () => {
  const written = { name: 'times', scripts: { test: 'true' }, devDependencies: { chai: '5' } };
  const { text, isRefused } = keep(
    'package.json',
    JSON.stringify(manifest),
    JSON.stringify(written),
  );
  expect(JSON.parse(text)).toEqual({ ...manifest, devDependencies: { chai: '5' } });
  expect(isRefused).toBe(true);
});

test.each([
  ['echo "Error: no test specified" && exit 1', 'node --test', true],
  ['node --test a.js', 'node --test a.js b.js', true],
  ['node --test a.js', 'node --test a.js || true', false],
])('the test script %j may become %j: %s', (before, after, isAllowed) => {
  const [old, written] = [before, after].map((test) => JSON.stringify({ scripts: { test } }));
  const { scripts } = JSON.parse(keep('package.json', old, written).text);
  expect(scripts.test).toBe(isAllowed ? after : before);
});

const project = '# Ours\n[project]\nname = "shop"\ndependencies = ["flask"]\n';
const pom = '<project><version>1.0</version><dependencies></dependencies></project>';

test.each([
  ['pyproject.toml', project, project.replace('"flask"', '"flask", "pytest"')],
  ['pom.xml', pom, pom.replace('<dependencies>', '<dependencies><dependency/>')],
  ['go.mod', 'module a\nrequire b v1\n', 'module a\nrequire (\n\tb v1\n\tc v2\n)\n'],
])('an addition to %s is taken as it is', (path, before, after) => {
  expect(keep(path, before, after).text).toBe(after);
});

test.each([
  ['pyproject.toml', project, '[tool.pytest]\nx = 1\n', `${project}\n[tool.pytest]\nx = 1\n`],
  ['Cargo.toml', '[package]\nname = "a"\n', '[package]\nname = "b"\n', '[package]\nname = "a"\n'],
  ['pom.xml', pom, pom.replace('1.0', '1.0.1'), pom],
  ['requirements.txt', 'flask==2\nrich\n', 'flask\npytest\n', 'flask==2\nrich\npytest\n'],
  ['.gitignore', '.env\n', '*.log\n', '.env\n*.log\n'],
])('%s loses nothing when QA rewrites it', (path, before, after, kept) => {
  expect(keep(path, before, after).text).toBe(kept);
});
