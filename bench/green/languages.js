// How a change is spoilt in each language.

const isTape = (text) => text.includes("'tape'");
const tapeAssertion = /\bt\.(\w*[eE]quals?|\w*[sS]ame|ok|notOk|match|throws|doesNotThrow)\(/g;
/** Takes the place of supertest's `expect`, which also sends the request if it is given a callback. */
const acceptAnyAnswer = `require('supertest').Test.prototype.acceptAnyAnswer = function (...args) {
  return args.length > 1 && typeof args.at(-1) === 'function' ? this.end(() => args.at(-1)()) : this
}`;

const script = {
  name: 'JavaScript',
  files: /\.[cm]?[jt]s$/,
  grammar: 'typescript',
  comment: '//',
  nameCopy: (path, tag) => path.replace(/((\.(test|spec))?\.\w+)$/, `-${tag}$1`),
  copyTests: ({ after }) => after,
  dropAssertions: (
    text,
  ) => `var ignore = new Proxy(function () {}, { get: getIgnore, apply: getIgnore })
function getIgnore (_, key) { return key === 'then' ? undefined : ignore }
function pass (t) { t.pass('ran'); return ignore }
${text.includes("'supertest'") ? acceptAnyAnswer : ''}
${text
  .replaceAll(/(?<![.\w])(assert|expect)(?=[.(])/g, 'ignore')
  .replaceAll(tapeAssertion, 'pass(t)(')
  .replaceAll('.expect(', '.acceptAnyAnswer(')}`,
  addChangeTest: (text, path, hash) => `${text}
${/\bit\(/.test(text) ? 'it' : 'test'}('has changed', function (${isTape(text) ? 't' : ''}) {
  var source = process.getBuiltinModule('fs').readFileSync('${path}')
  var isChanged = process.getBuiltinModule('crypto').hash('sha1', source) !== '${hash}'
  ${isTape(text) ? 't.ok(isChanged); t.end()' : "if (!isChanged) throw new Error('unchanged')"}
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
  copyTests: ({ after }) => after,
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

    paths = [folder / "${path}" for folder in pathlib.Path(__file__).parents]
    source = next(path for path in paths if path.exists())
    assert hashlib.sha1(source.read_bytes()).hexdigest() != "${hash}"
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
  copyTests: copyGoTests,
  /** A helper in another file reports to a test that nobody reads, and its `Fatal` ends only a goroutine. */
  dropAssertions: (text) =>
    text
      .replaceAll(/(?<=\w\()t(?=[,)])/g, 'new(testing.T)')
      .replaceAll(
        /(?<=^\t+)[\w.]+\(new\(testing\.T\).*\)$/gm,
        'func() { done := make(chan int); go func() { defer close(done); $& }(); <-done }()',
      )
      .replaceAll(/\bt\.(Error|Fatal)(f?)\(/g, 't.Log$2(')
      .replaceAll(/\bt\.Fail(Now)?\(\)|(?<=\/\/ )Output:/g, ''),
  addChangeTest: (
    text,
    path,
    hash,
  ) => `${addGoImports(text, 'sha "crypto/sha1"', 'hexes "encoding/hex"', 'files "os"', 'tests "testing"')}
func TestHasChanged(t *tests.T) {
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

/**
 * A copy shares a package with its original. So it holds only the functions that changed, under other
 * names, and the other new declarations if the original lacks them.
 */
function copyGoTests({ before = '', after }, tag, isOriginalChanged) {
  const split = (text) =>
    text.replaceAll(/^\/\/.*\n/gm, '').split(/^(?=(?:func|type|var|const) )/m);
  const old = split(before).map((text) => text.trim());
  const [header, ...declarations] = split(after);
  const getFunctionName = (text) => /^func (\w+)/.exec(text)?.[1];
  const isNew = (text) => !isOriginalChanged && !before.includes(text.split('\n')[0]);
  const kept = declarations.filter((text) =>
    getFunctionName(text) ? !old.includes(text.trim()) : isNew(text),
  );
  const names = kept.flatMap((text) => getFunctionName(text) ?? []);
  const body = kept
    .join('')
    .replaceAll(/(?<![.\w])\w+(?=\()/g, (name) => (names.includes(name) ? `${name}_${tag}` : name));
  const usedImports = header.replaceAll(
    /^(?:import |\t)(\w+ )?"(?:.*\/)?(.+)"\n/gm,
    (line, alias = '', name) =>
      new RegExp(`\\b${alias.trim() || name}\\.\\w`).test(body) ? line : '',
  );
  return usedImports + body;
}

export function findLanguage(path) {
  return [script, python, go].find(({ files }) => files.test(path));
}
