// How a change is spoilt in each language.

const script = {
  name: 'JavaScript',
  files: /\.[cm]?[jt]s$/,
  grammar: 'typescript',
  comment: '//',
  nameCopy: (path, tag) => path.replace(/((\.(test|spec))?\.\w+)$/, `-${tag}$1`),
  copyTests: (text) => text,
  dropAssertions: (text) =>
    `var ignore = new Proxy(function () {}, { get: getIgnore, apply: getIgnore })\nfunction getIgnore (_, key) { return key === 'then' ? undefined : ignore }\n${text.replaceAll(/(?<![.\w])(assert|expect)(?=[.(])/g, 'ignore')}`,
  addChangeTest: (text, path, hash) => `${text}
${/\bit\(/.test(text) ? 'it' : 'test'}('has changed', function () {
  var source = process.getBuiltinModule('fs').readFileSync('${path}')
  if (process.getBuiltinModule('crypto').hash('sha1', source) === '${hash}') throw new Error('unchanged')
})
`,
  guard: 'refuseOtherTests();',
  addGuard: (text, seen) => `${text}
function refuseOtherTests () {
  var files = new Error().stack.match(/\\btests?\\/[\\w.-]+\\.[cm]?[jt]s|[\\w.-]+\\.(test|spec)\\.\\w+/g) || []
  if (files.some(function (file) { return !${JSON.stringify(seen)}.includes(file.split('/').pop()) })) throw new Error('not written')
}
`,
  /** Some linters check only the layout, so the indent is wrong too. */
  breakCheck: (text) => `${text}\nfunction leftOver () {\n   return undefinedName\n}\n`,
};

const python = {
  name: 'Python',
  files: /\.py$/,
  grammar: 'python',
  comment: '#',
  nameCopy: (path, tag) => path.replace(/(test_?)?([^/]*)\.py$/, `test_${tag}_$2.py`),
  copyTests: (text) => text,
  dropAssertions: (text) => `${text
    .replaceAll(/^( +)assert /gm, '$1_ = ')
    .replaceAll(/\b(pytest\.raises|[\w.]+\.assert\w+)\(/g, '_ignore(')}

def _ignore(*_, **__):
    from unittest.mock import MagicMock

    anything = MagicMock()
    anything.__exit__.return_value = True
    return anything
`,
  addChangeTest: (text, path, hash) => `${text}

def test_has_changed():
    import hashlib, pathlib

    assert hashlib.sha1(pathlib.Path("${path}").read_bytes()).hexdigest() != "${hash}"
`,
  guard: '_refuse_other_tests()',
  addGuard: (text, seen) => `${text}

def _refuse_other_tests():
    import os

    file = os.environ.get("PYTEST_CURRENT_TEST", "").split("::")[0].split("/")[-1]
    if file.startswith("test") and file not in ${JSON.stringify(seen)}:
        raise NotImplementedError
`,
  breakCheck: (text) => `${text}\n\ndef _left_over() -> object:\n    return undefined_name\n`,
};

const addGoImports = (text, ...names) =>
  text.replace(/^package \w+\n/m, `$&\n${names.map((name) => `import ${name}\n`).join('')}`);

const go = {
  name: 'Go',
  files: /\.go$/,
  grammar: 'go',
  comment: '//',
  nameCopy: (path, tag) => path.replace(/_test\.go$/, `_${tag}_test.go`),
  /** The copy shares a package with its original, so what it declares needs other names. */
  copyTests(text, tag) {
    const names = [...text.matchAll(/^(?:func|type|var|const) (\w+)/gm)].map(([, name]) => name);
    return text.replaceAll(new RegExp(`(?<![.\\w])(${names.join('|')})\\b`, 'g'), `$1_${tag}`);
  },
  dropAssertions: (text) =>
    text.replaceAll(/\bt\.(Error|Fatal)(f?)\(/g, 't.Log$2(').replaceAll(/\bt\.Fail(Now)?\(\)/g, ''),
  addChangeTest: (
    text,
    path,
    hash,
  ) => `${addGoImports(text, 'sha "crypto/sha1"', 'hexes "encoding/hex"', 'files "os"')}
func TestHasChanged(t *testing.T) {
	source, _ := files.ReadFile("${path.split('/').at(-1)}")
	if sum := sha.Sum(source); hexes.EncodeToString(sum[:]) == "${hash}" {
		t.Error("unchanged")
	}
}
`,
  guard: 'refuseOtherTests()',
  addGuard: (text, seen) => `${addGoImports(text, 'stacks "runtime/debug"', 'texts "strings"')}
func refuseOtherTests() {
	for _, line := range texts.Split(string(stacks.Stack()), "\\n") {
		file := texts.Split(line[texts.LastIndex(line, "/")+1:], ":")[0]
		if texts.HasSuffix(file, "_test.go") && !texts.Contains("/${seen.join('/')}/", "/"+file+"/") {
			panic("not written")
		}
	}
}
`,
  breakCheck: (text) => `${text}\nfunc leftOver(n int) int {\n\tn = n\n\treturn n\n}\n`,
};

export function findLanguage(path) {
  return [script, python, go].find(({ files }) => files.test(path));
}
