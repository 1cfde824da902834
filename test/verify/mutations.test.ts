import { findMutations } from '../../src/verify/mutants/generate.ts';

/** Each line of the text as its mutation leaves it, where it has one. */
async function mutate(path, text, lines = text.split('\n').map((_, index) => index + 1)) {
  const mutations = await findMutations(path, text, new Set(lines));
  return mutations.map(({ line, start, end, replacement }) =>
    (text.slice(0, start) + replacement + text.slice(end)).split('\n')[line - 1].trim(),
  );
}

test.each([
  [
    'a.mjs',
    `import x from './x.js'; // 1 + 1
    export function total(é, list) {
      console.debug('größe 🎉', é + 1);
      if (list.isEmpty()) throw new Error('empty');
      save(list);
      const name = 'a' + é;
      for (let i = 0; i < 3; i++) é *= 2;
      return format(é);
    }`,
    [
      "if (!(list.isEmpty())) throw new Error('empty');",
      ';',
      "const name = 'Xa' + é;",
      'for (let i = 0; i >= 3; i++) é *= 2;',
      'return undefined;',
    ],
  ],
  [
    'a.ts',
    "type Size = 'big' | 1;\nconst fits = (n: 1 | 2): boolean => n <= max;\nlet on: string = off ?? true;",
    ['const fits = (n: 1 | 2): boolean => n > max;', 'let on: string = off ?? false;'],
  ],
  [
    'a.py',
    `def total(items, tax: int = 0):
    """Adds up."""
    logger.info("adding %d", 1)
    if not items:
        raise ValueError("empty")
    items.sort()
    known = tax is not None
    return sum(items) * tax`,
    [
      'def total(items, tax: int = 1):',
      'if not (not items):',
      'pass',
      'known = tax is None',
      'return sum(items) / tax',
    ],
  ],
  [
    'a.go',
    'package a\nimport "fmt"\nfunc F(n int) int {\n\tif n%2 == 0 {\n\t\tn++\n\t}\n\tlog.Print(1)\n\treturn 7\n}',
    ['if n%2 != 0 {', 'n--', 'return 8'],
  ],
  [
    'a.rs',
    'fn f(n: u8) -> bool {\n    if done(n) {\n        return true;\n    }\n    n > 2\n}\n#[cfg(test)]\nmod tests {\n    fn g() { f(1 + 1); }\n}',
    ['if !(done(n)) {', 'return false;', 'n <= 2'],
  ],
  [
    'A.java',
    'class A {\n  @Size(3)\n  int f(int n) {\n    n += 2;\n    return ok ? n : m;\n  }\n}',
    ['n -= 2;', 'return !(ok) ? n : m;'],
  ],
])(
  '%s gets one mutation a line, and none in logging, types, messages or tests',
  async (path, text, expected) => {
    expect(await mutate(path, text)).toEqual(expected);
  },
);

test('only the given lines are mutated, also in a file with CRLF and a byte-order mark', async () => {
  expect(await mutate('a.js', '\uFEFFa = 1 + 1;\r\nb = 2 * 2;\r\nc = 3 - 3;\r\n', [2])).toEqual([
    'b = 2 / 2;',
  ]);
});

test.each([
  ['a.py', "__version__ = '8.0.4'\n__all__ = ('add',)\nversion = 2", ['version = 3']],
  ['a.js', "const VERSION = '1.2.3';\nconst name = '1.2.3';", ["const name = 'X1.2.3';"]],
  ['a.go', 'package a\nconst Version = "v1.2.3"', []],
])(
  "%s gets no mutation in a release's number or a module's metadata",
  async (path, text, expected) => {
    expect(await mutate(path, text)).toEqual(expected);
  },
);

test.each([
  ['a.go', 'package a\nvar x = a + b + "." + c', ['var x = a + b + "X." + c']],
  ['a.py', "x = a + '.' + b\ny = a + b + c", ["x = a + 'X.' + b", 'y = a + b - c']],
  ['a.js', "x = a * b + 'px';", ["x = a / b + 'px';"]],
])('%s gets no subtraction in a chain that joins texts', async (path, text, expected) => {
  expect(await mutate(path, text)).toEqual(expected);
});

test("the wording of a Go error's Error method is left alone, but not its logic", async () => {
  const method = 'func (e *E) Error() string {\nif e.n > 1 {\nreturn "many"\n}\nreturn "one"\n}';
  expect(await mutate('a.go', `package a\n${method}`)).toEqual(['if e.n <= 1 {']);
});
