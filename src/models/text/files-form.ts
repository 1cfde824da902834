import { isObject } from '../json.ts';
import type { ModelRequest } from '../model.ts';
import type { Block } from './blocks.ts';
import type { Change } from './edits.ts';
import { readBlock, readFiles } from './files.ts';
import type { Form, Reading } from './form.ts';
import { jsonValuesIn } from './json-values.ts';
import { cleanPath, filePath } from './paths.ts';
import { narrowed, sketchOf } from './schema.ts';
import { isSentBack } from './shown.ts';

// There is no sample path, since small models copy it.
const instruction = `For each file that you create or change, write a line with "File:" and its name, then the whole file in a \`\`\` code block.
Leave nothing out, and explain nothing. Begin with "File:".`;

/** Without this, a small model that is asked for tests does what the requirement says, or lists cases until it is cut off. */
const forTesters = `Send only test files. Import the code that they test, and do not write it.
Write one short test for each example or rule in the requirement, and no more.
Unless the repository has another way, use pytest (test_*.py) for Python and node:test (*.test.js) for JavaScript.`;

/** Offered only once a reply has failed: given these from the start, small models take them instead of working. */
const otherWays = `If you cannot send files, reply with one of these lines instead:
READ: the path of a file that you need to see
DISPUTE: the name of a wrong test - why it is wrong
NO CHANGES: why none are needed`;

/** Whole files, which are written and then submitted. */
export function filesForm({ messages }: ModelRequest, writesTests: boolean): Form {
  const shown = messages.filter((message) => message.role !== 'assistant').map((message) => message.text).join('\n');
  const hasReplied = messages.some((message) => message.role === 'assistant');
  return {
    instruction: [writesTests && forTesters, instruction, hasReplied && otherWays].filter(Boolean).join('\n\n'),
    read(text) {
      const { changes, problem, unnamed: [code] } = readFiles(text, shown);
      if (problem) return { problem };
      const real = changes.filter((change) => !('content' in change && isSentBack(change.path, change.content, messages)));
      if (changes.length > 0) return writeAndSubmit(real);
      return code ? { followUp: pathForm(code, shown) } : readKeywords(text);
    },
  };
}

/** Small models often leave the path out. It is never guessed, and asking is quicker than having the code written again. */
function pathForm(code: Block, shown: string): Form {
  const schema = narrowed({ properties: { path: { type: 'string', pattern: '^[A-Za-z0-9_.][A-Za-z0-9_./-]{0,80}$' } } }, ['path']);
  return {
    instruction: `Under which file name should your first code block be saved? Reply with JSON only: ${sketchOf(schema)}`,
    schema,
    read(text) {
      const answer = jsonValuesIn(text)[0]?.value;
      const path = isObject(answer) && typeof answer.path === 'string' && filePath(answer.path);
      const read = path ? readBlock({ ...code, before: [`File: ${path}`] }, undefined, shown) : [];
      if (typeof read === 'string') return { problem: read };
      return read.length > 0 ? writeAndSubmit(read) : { problem: 'Nothing was saved, because the code has no path above it.' };
    },
  };
}

function writeAndSubmit(changes: Change[]): Reading {
  const writes = changes.map((change) => ({ name: 'content' in change ? 'write_file' : 'edit_file', args: change }));
  const summary = `Write ${[...new Set(changes.map(({ path }) => path))].join(', ') || 'nothing new'}`;
  return { actions: [...writes, { name: 'submit', args: { summary } }] };
}

function readKeywords(text: string): Reading {
  const paths = [...text.matchAll(/^READ:? `?([^\s`]+)`?[ \t]*$/gm)].flatMap(([, path = '']) => cleanPath(path) ?? []);
  if (paths.length > 0) return { actions: [...new Set(paths)].map((path) => ({ name: 'read_file', args: { path } })) };

  const [, test, reason] = /^DISPUTE: (.{1,300}?) [-–—] (.+)$/m.exec(text) ?? [];
  if (test) return { actions: [{ name: 'submit', args: { summary: `Dispute ${test}`, dispute: { test, reason } } }] };
  if (/^NO CHANGES\b/m.test(text)) return { actions: [{ name: 'submit', args: { summary: text.trim() } }] };
  return { problem: 'That reply holds no file.' };
}
