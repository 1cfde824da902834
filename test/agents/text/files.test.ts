import fc from 'fast-check';
import { parseFiles } from '../../../src/agents/text/files.ts';

const fenced = (body, info = '') => `\`\`\`${info}\n${body}\n\`\`\``;
const read = (text, shown = '') => parseFiles(text, shown);
const code = fenced('x = 1', 'python');

test.each([
  `File: src/a.py\n${code}`,
  `\uFEFFFile: src/a.py\r\n\`\`\`\r\nx = 1\r\n\`\`\`\r\n`,
  `### 1. **\`./src/a.py\`**:\n\n${code}`,
  `**Filename:** src/a.py (updated)\n${code}`,
  `Sure. Here is the updated \`src/a.py\` file:\n${code}`,
  `Create a file named src/a.py with the following content:\n${code}`,
  `1. src/a.py\n   \`\`\`python\n   x = 1\n   \`\`\``,
  fenced('x = 1', 'python:src/a.py'),
  fenced('x = 1', 'python title="src/a.py"'),
  fenced('x = 1', 'src/a.py'),
  fenced('# src/a.py\nx = 1'),
  fenced('File: src/a.py\nx = 1'),
  `src/a.py\n${fenced('x = 0')}\nOops.\nsrc/a.py\n${code}\nRun it:\n${fenced('python src/a.py', 'bash')}\n\`\`\``,
])('%j gives the file', (text) => {
  expect(read(text).changes).toEqual([{ path: 'src/a.py', content: 'x = 1\n' }]);
});

test.each([
  code,
  `Add this to \`a.py\`:\n${code}`,
  `Here are the tests for a.py:\n${code}`,
  `Output: out.txt\n${fenced('8')}`,
  `### test_*.py\n${code}`,
  `### Calculator.add\n${code}`,
  `## Node.js\n${fenced('x()', 'js')}`,
  `### a.py\n${fenced('pip install x\npython a.py', 'bash')}`,
  `### a.py\n${fenced('python a.py')}`,
  `File: /etc/a.py\n${code}`,
  `File: ../a.py\n${code}`,
  `File: .git/config\n${code}`,
  `File: path/to/a.py\n${code}`,
  `File: test_a.py\n${fenced('# a.py\nx = 1')}`,
  `File: a.py\n${code}\nFile: b.py\n\`\`\`\nhalf =`,
  `File: a.py\n${fenced('-x = 0\n+x = 1')}`,
  `File: a.py\n${fenced('<<<<<<< SEARCH\n=======\nx = 1\n>>>>>>> REPLACE')}`,
  `File: a.py\n${fenced('x = 1\n\n# File: b.py\ny = 2')}`,
  `File: a.py\n${fenced('File: /home/me/a.py\nx = 1')}`,
  `File: README.md\n${fenced(`Run:\n${fenced('make')}\nDone.`)}`,
  `File: a.py\n${fenced(`HELP = """\n${fenced('make')}\n"""`, 'python')}`,
])('%j writes nothing', (text) => {
  expect(read(text).changes).toEqual([]);
});

test('a README keeps its fences and its heading', () => {
  const readme = `# cli.py\n${fenced('make', 'sh')}\nDone.`;
  expect(read(`README.md\n${fenced(readme, 'markdown')}`).changes).toEqual([
    { path: 'README.md', content: `${readme}\n` },
  ]);
  expect(read(`README.md\n\`\`\`\`\n${code}\n${fenced('x')}\n\`\`\`\``).changes[0].content).toBe(
    `${code}\n${fenced('x')}\n`,
  );
});

test('a comment that names a JSON file is not saved in it', () => {
  expect(read(`package.json\n${fenced('// package.json\n{}')}`).changes).toEqual([
    { path: 'package.json', content: '{}\n' },
  ]);
});

test('exact patches become edits', () => {
  const edit = { path: 'a.py', old: 'def f():\n    return 0\n', new: 'def f():\n    return 1\n' };
  expect(
    read(
      fenced(
        '--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,2 @@\n def f():\n-    return 0\n+    return 1',
        'diff',
      ),
    ).changes,
  ).toEqual([edit]);
  expect(
    read(fenced(`a.py\n<<<<<<< SEARCH\n${edit.old}=======\n${edit.new}>>>>>>> REPLACE`)).changes,
  ).toEqual([edit]);
  expect(read(fenced('--- /dev/null\n+++ b.py\n@@ -0,0 +1 @@\n+x = 1', 'diff')).changes).toEqual([
    { path: 'b.py', content: 'x = 1\n' },
  ]);
});

describe('elided code', () => {
  test.each([
    ['a.js', '// ... existing code ...'],
    ['a.js', '/* rest of the file remains the same */'],
    ['a.js', 'function add(a, b) { ... }'],
    ['a.py', '# Other methods remain unchanged'],
    ['a.py', '# (previous code here)'],
    ['a.py', '...'],
    ['a.html', '<!-- ... -->'],
    ['a.md', '[rest of the file]'],
  ])('in %s, %j is refused', (path, line) => {
    expect(read(`${path}\n${fenced(`x = 1\n${line}\ny = 2`)}`)).toMatchObject({
      changes: [],
      problem: expect.stringContaining(line),
    });
  });

  test.each([
    ['a.py', 'def f():\n    ...'],
    ['a.py', '# Existing files are overwritten'],
    ['a.py', '# The rest of the line is a comment'],
    ['a.js', 'const all = [\n  ...rest,\n];'],
    ['a.md', 'And so on\n...'],
  ])('in %s, %j is not elided', (path, body) => {
    expect(read(`${path}\n${fenced(body)}`).changes).toEqual([{ path, content: `${body}\n` }]);
  });

  test('is not reported if the file already had the line', () => {
    const body = 'x = 1\n# ...and then\ny = 2';
    expect(read(`a.py\n${fenced(body)}`, fenced(body)).changes).toHaveLength(1);
  });
});

test('files in the format that is asked for come back unchanged, and a reply that is truncated never gives part of one', () => {
  const line = fc.constantFrom(
    '',
    'x = 1',
    '    return "é"',
    '\tcall(`a`)',
    '# note',
    '    ```',
    'print("File: other.py")',
  );
  const files = fc.uniqueArray(
    fc.record({
      path: fc.stringMatching(/^([a-z]{1,3}\/)?[a-z_]{1,6}\.(py|js|md)$/),
      content: fc.array(line).map((lines) => lines.map((text) => `${text}\n`).join('')),
    }),
    { selector: (file) => file.path },
  );
  fc.assert(
    fc.property(files, fc.nat(), (written, cut) => {
      const text = written
        .map(({ path, content }) => `File: ${path}\n\`\`\`\n${content}\`\`\``)
        .join('\n\nNext:\n');
      expect(read(text).changes).toEqual(written);
      expect(written).toEqual(
        expect.arrayContaining(read(text.slice(0, cut % (text.length + 1))).changes),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('whatever the reply, a path is one that it names, inside the project', () => {
  const scrap = fc.constantFrom(
    '\n',
    '\n',
    '\n```\n',
    '```',
    '~~~',
    'File: ',
    'a.py',
    '../',
    '/',
    '.',
    ' ',
    '# ',
    'diff',
    '--- ',
    '+++ ',
    '@@',
    '+',
    '<<<<<<< HEAD',
    '=======',
  );
  fc.assert(
    fc.property(fc.array(scrap, { maxLength: 40, size: 'max' }), (scraps) => {
      const text = `File: ${scraps.join('')}\n\`\`\`\nx\n\`\`\``;
      for (const { path } of read(text).changes) {
        expect(text).toContain(path);
        expect(path).not.toMatch(/^\/|(^|\/)\.\.(\/|$)/);
      }
    }),
    { seed: 2, numRuns: 3000 },
  );
});
