import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { writingTools } from '../../src/agents/tools/index.ts';
import { explainOmission } from '../../src/core/omissions.ts';
import { decodeFile, restoreFormat, rewriteFile } from '../../src/core/text-file.ts';
import { getText } from '../../src/models/message.ts';
import { useCheckouts } from '../git/checkouts.ts';

const dir = useCheckouts().folder();
const context = {
  checkout: { worktree: { dir }, recordWrite: async () => [] },
  explainLock: () => undefined,
};

async function use(name, args) {
  const call = writingTools.find((tool) => tool.name === name).parse(JSON.stringify(args));
  return getText(await call.run(context));
}

const toBytes = (text) => Buffer.from(text, 'latin1');
/** `words` may be in the file, and `added` in a new line. */
const encodings = {
  'UTF-8': { words: ['é', '日本', '🙂'], added: 'ß語', encode: (text) => Buffer.from(text) },
  'UTF-8 with a mark': {
    words: ['é'],
    added: '語',
    encode: (text) => Buffer.from(`\uFEFF${text}`),
  },
  'UTF-16LE': {
    words: ['日本'],
    added: 'é',
    encode: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  },
  'UTF-16BE': {
    words: ['🙂'],
    added: 'é',
    encode: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  },
  'Latin-1': { words: ['Caf\xe9', 'M\xfcller', '\x93hi\x94'], added: 'ñ', encode: toBytes },
  'Shift JIS': {
    words: ['\x93\xfa\x96\x7b\x8c\xea', '\x95\x5c\x8e\xa6\x81\x42'],
    added: 'x',
    encode: toBytes,
  },
};

const edits = fc.constantFrom(...Object.keys(encodings)).chain((encoding) =>
  fc.record({
    encoding: fc.constant(encoding),
    ends: fc.constantFrom(['\n'], ['\r\n'], ['\r'], ['\n', '\r\n']),
    lines: fc.array(
      fc.record({
        word: fc.constantFrom('}', '', '\t$& ', ...encodings[encoding].words),
        end: fc.nat(),
      }),
      { minLength: 2, maxLength: 12 },
    ),
    at: fc.nat(),
    hasFinalEnd: fc.boolean(),
    mode: fc.constantFrom(0o644, 0o755),
    way: fc.constantFrom('edit_file', 'write_file', 'command'),
  }),
);

test('an edited file differs only in the line that the agent meant to change', async () => {
  const file = join(dir, 'file');
  const property = fc.asyncProperty(edits, async (edit) => {
    const { words, added, encode } = encodings[edit.encoding];
    const texts = edit.lines.map(({ word }) => word);
    texts.splice(edit.at % texts.length, 0, 'limit=5');
    texts.push(`${words[0]} last`);
    const ends = texts.map(
      (_, index) => edit.ends[(edit.lines[index]?.end ?? 0) % edit.ends.length],
    );
    if (!edit.hasFinalEnd) ends[ends.length - 1] = '';
    const original = texts.map((text, index) => text + ends[index]).join('');
    const changed = `limit=9 ${added}`;
    writeFileSync(file, encode(original));
    chmodSync(file, edit.mode);

    // Models, and many programs, write UTF-8 and LF whatever they read.
    const seen = await use('read_file', { path: 'file' });
    const content = seen.replaceAll(/\r\n?/g, '\n').replace('limit=5', changed);
    if (edit.way === 'command')
      writeFileSync(file, restoreFormat(decodeFile(readFileSync(file)), Buffer.from(content)));
    else await use(edit.way, { path: 'file', content, old: 'limit=5', new: changed });

    expect(readFileSync(file)).toEqual(encode(original.replace('limit=5', changed)));
    expect(statSync(file).mode & 0o777).toBe(edit.mode);
  });
  await fc.assert(property, { seed: 15, numRuns: 500 });
});

const latin = toBytes('title=Caf\xe9 M\xfcller\nlimit=5\n');

test.each([
  ['replaced', 'title=Caf\uFFFD M\uFFFDller\nlimit=9\n'],
  ['dropped', 'title=Caf Mller\nlimit=9\n'],
  ['turned into question marks', 'title=Caf? M?ller\nlimit=9\n'],
])('letters that a program has %s are put back', (_, text) => {
  expect(restoreFormat(decodeFile(latin), Buffer.from(text))).toEqual(
    toBytes('title=Caf\xe9 M\xfcller\nlimit=9\n'),
  );
});

test('UTF-8 that a program appends to a Latin-1 file is converted', () => {
  const appended = Buffer.concat([latin, Buffer.from('city=Köln\n')]);
  expect(restoreFormat(decodeFile(latin), appended).toString('latin1')).toMatch(/\ncity=Köln\n$/);
});

test.each([
  ['a letter that Latin-1 lacks', latin, 'title=日本\n'],
  ['a lost letter in a changed line', latin, 'name=Caf\uFFFD\n'],
  ['an accent in a Cyrillic file', toBytes('\xcf\xf0\xe8\xe2\xe5\xf2\n'), 'é\n'],
])('%s is refused', (_, bytes, text) => {
  expect(() => rewriteFile(decodeFile(bytes), text)).toThrow('is not UTF-8');
});

test.each(['x\n', 'xy\n'])('appending %j to a UTF-16 file is refused', (text) => {
  const wide = encodings['UTF-16LE'].encode('a\r\n');
  expect(() => restoreFormat(decodeFile(wide), Buffer.concat([wide, Buffer.from(text)]))).toThrow(
    'is UTF-16LE',
  );
});

test('write_file does not replace a binary file', async () => {
  writeFileSync(join(dir, 'a.db'), Buffer.from([1, 0, 2]));
  await expect(use('write_file', { path: 'a.db', content: 'x' })).rejects.toThrow('binary');
});

describe('a placeholder', () => {
  const code = 'one();\ntwo();\nthree();\nfour();\n';

  test.each([
    '// ... rest of the existing code unchanged ...',
    '# existing helpers remain unchanged',
    '/* rest unchanged */',
    '<!-- ... -->',
    '...',
  ])('%j cannot take the place of code', async (placeholder) => {
    writeFileSync(join(dir, 'a.js'), code);
    const args = {
      path: 'a.js',
      content: `${placeholder}\nfive();\n`,
      old: code,
      new: placeholder,
    };
    await expect(use('write_file', args)).rejects.toThrow('placeholder');
    await expect(use('edit_file', args)).rejects.toThrow('placeholder');
  });

  test.each([
    ['that the file had', `// ...\n${code}`, '// ...\nfive();\n'],
    ['that replaces nothing', code, `${code}// ... and so on\n`],
  ])('%s is allowed', (_, before, after) => {
    expect(explainOmission('a.js', before, after)).toBeUndefined();
  });
});
