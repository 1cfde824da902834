import { mergeManifest } from '../../src/engine/merge-manifests.ts';

const id = 'a'.repeat(40);

/** Merges two sides that each put their own lines between the same `head` and `tail`. */
function merge(path, [head, old, tail], ours, theirs) {
  return mergeManifest(path, {
    oldText: head + old + tail,
    ourText: head + ours + tail,
    theirText: head + theirs + tail,
    markedText: `${head}<<<<<<< ${id}\n${ours}=======\n${theirs}>>>>>>> ${id}\n${tail}`,
  });
}

test.each([
  ['requirements.txt', ['flask\n', '', ''], 'attrs\n', 'pytest\n', 'flask\nattrs\npytest\n'],
  ['.gitignore', ['', '', ''], 'dist/\n.env\n', 'dist\nlogs\n', 'dist/\n.env\nlogs\n'],
  ['go.mod', ['module a\n', '', ''], 'go 1.21\n', 'go 1.22\n', undefined],
  [
    'Cargo.toml',
    ['# Ours\n[dependencies]\n', '', ''],
    'log = "0.4"\n',
    '[dev-dependencies]\ninsta = "1"\n',
    '# Ours\n[dependencies]\nlog = "0.4"\n[dev-dependencies]\ninsta = "1"\n',
  ],
  [
    'pyproject.toml',
    ['[project]\n', 'dependencies = ["old"]\n', ''],
    'dependencies = ["attrs"]\n',
    'dependencies = ["old", "pytest"]\n',
    '[project]\ndependencies = [ "attrs", "pytest" ]\n',
  ],
  ['pyproject.toml', ['# Keep me\n', 'a = []\n', ''], 'a = [1]\n', 'a = [2]\n', undefined],
  [
    'package.json',
    ['{\n', '\t"a": 1\n', '}\n'],
    '\t"a": 2\n',
    '\t"a": 3, "b": 1\n',
    '{\n\t"a": 2,\n\t"b": 1\n}\n',
  ],
])('a conflict in %s is merged, or left to an agent (%#)', (path, old, ours, theirs, merged) => {
  expect(merge(path, old, ours, theirs)).toBe(merged);
});
