import { isObject } from '../json.ts';
import type { ModelRequest } from '../model.ts';
import type { Block } from './blocks.ts';
import type { Change } from './edits.ts';
import { readBlock, readFiles } from './files.ts';
import type { Form, Reading } from './form.ts';
import { jsonValuesIn } from './json-values.ts';
import { cleanPath, filePath } from './paths.ts';
import { narrowed, sketchOf } from './schema.ts';

// There is no sample path, since small models copy it.
const instruction = `For each file that you create or change, write a line with "File:" and its name, then the whole file in a \`\`\` code block.
Leave nothing out, and explain nothing. Begin with "File:".`;

/** Offered only once a reply has failed: given these from the start, small models take them instead of working. */
const otherWays = `If you cannot send files, reply with one of these lines instead:
READ: the path of a file that you need to see
DISPUTE: the name of a wrong test - why it is wrong
NO CHANGES: why none are needed`;

/** Whole files, which are written and then submitted. */
export function filesForm({ messages }: ModelRequest): Form {
  const shown = messages.filter((message) => message.role !== 'assistant').map((message) => message.text).join('\n');
  const hasReplied = messages.some((message) => message.role === 'assistant');
  return {
    instruction: hasReplied ? `${instruction}\n\n${otherWays}` : instruction,
    read(text) {
      const { changes, problem, unnamed: [code] } = readFiles(text, shown);
      if (problem) return { problem };
      if (changes.length > 0) return writeAndSubmit(changes);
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
  const summary = `Write ${[...new Set(changes.map(({ path }) => path))].join(', ')}`;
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
