import { posix } from 'node:path';
import { isObject } from '../../core/json.ts';
import { joinParagraphs } from '../../core/text.ts';
import { type CodeBlock, toFilePath, toRelativePath } from './code-blocks.ts';
import type { TextRequest } from './context.ts';
import { type Change, parseFileBlock, parseFiles } from './files.ts';
import type { ParsedReply, ReplyFormat } from './formats.ts';
import { getShownText, hasReplied, isUnchangedCopy } from './history.ts';
import { findJsonValues, formatExample, pickFields } from './json.ts';

// The instruction when any file may change. It has no sample path, since small models copy it.
const anyFilesInstruction = `For each file that you create or change, write a line with "File:" and its name, then the whole file in a \`\`\` code block.
Leave nothing out, and explain nothing. Begin with "File:".`;

/**
 * The instruction when one file is to change. Asked for files in general, a small model copies
 * everything that it was shown.
 */
const oneFileInstruction = `Reply with the whole file in one \`\`\` code block, and nothing else.
If another file must change too, put a line with "File:" and its name above a block of its own.`;

/**
 * Which tests to write, by the requirement's length. Without a rule, a small model invents cases
 * that correct code fails.
 */
const testRules = {
  short:
    'Write one test function, with one assert for each example in the requirement. If it has no examples, check its main rules.',
  long: 'Write one short test for each example and each rule in the requirement.',
};
const maxShortRequirementLength = 2000;

const defaultRunners =
  'Unless the repository has another way, use pytest (test_*.py) for Python and node:test (*.test.js) for JavaScript.';

/**
 * Replies other than files. They are offered only after a failed reply, since small models
 * otherwise choose them instead of working.
 */
const alternativeReplies = `If you cannot send files, reply with one of these lines instead:
READ: the path of a file that you need to see
DISPUTE: the name of a wrong test - why it is wrong
NO CHANGES: why none are needed`;

/** Asks for whole files, which are written and then submitted. */
export async function createFilesFormat(
  request: TextRequest,
  writesTests: boolean,
): Promise<ReplyFormat> {
  const { messages, context } = request;
  const sourceFile = await context.findSourceFile();
  const target = writesTests ? getConventions(sourceFile)?.testFile : sourceFile;
  const task = writesTests
    ? askForTests(sourceFile, await context.readRequirement())
    : askForCode(sourceFile);
  return {
    instruction: joinParagraphs(task, hasReplied(messages) && alternativeReplies),
    replacesEarlier: target !== undefined,
    parse(text) {
      const {
        changes,
        problem,
        unnamed: [code],
      } = parseFiles(text, getShownText(request));
      if (problem) return { problem };
      const lacksPath = target
        ? !changes.some(({ path }) => path === target)
        : changes.length === 0;
      if (code && lacksPath) return { followUp: createPathFormat(code, changes, target, request) };
      return changes.length > 0 ? writeAndSubmit(changes, request) : parseKeywords(text);
    },
  };
}

function askForCode(sourceFile: string | undefined): string {
  return sourceFile
    ? `Write the new ${sourceFile}, with the work done. Send no tests.\n${oneFileInstruction}`
    : anyFilesInstruction;
}

function askForTests(sourceFile: string | undefined, requirement: string): string {
  const cases = requirement.length > maxShortRequirementLength ? testRules.long : testRules.short;
  const rules = `Do not write the code that is tested.\n${cases} Add no cases of your own.`;
  const conventions = getConventions(sourceFile);
  if (!conventions)
    return `Send only test files. Import the code that they test. ${rules}\n${defaultRunners}\n\n${anyFilesInstruction}`;
  const { testFile, testRunner, howToImport } = conventions;
  return `Send only ${testFile}, for ${testRunner} to run. ${howToImport} ${rules}
Reply with the line "File: ${testFile}", then the whole file in a \`\`\` code block, and nothing else.`;
}

/**
 * Asks for the path of an unnamed block. A path is never guessed, and asking is quicker than having
 * the code written again.
 */
function createPathFormat(
  code: CodeBlock,
  named: Change[],
  target: string | undefined,
  request: TextRequest,
): ReplyFormat {
  const choice = target
    ? { enum: [target, 'none'] }
    : { type: 'string', pattern: '^[A-Za-z0-9_.][A-Za-z0-9_./-]{0,80}$' };
  const schema = pickFields({ properties: { path: choice } }, ['path']);
  return {
    instruction: `Under which file name should your first code block with no name be saved? Reply with JSON only: ${formatExample(schema)}`,
    schema,
    parse(text) {
      const answer = findJsonValues(text)[0]?.value;
      const path = isObject(answer) && typeof answer.path === 'string' && toFilePath(answer.path);
      const read = path
        ? parseFileBlock({ ...code, before: [`File: ${path}`] }, undefined, getShownText(request))
        : [];
      if (typeof read === 'string') return { problem: read };
      const changes = [...read, ...named];
      return changes.length > 0
        ? writeAndSubmit(changes, request)
        : { problem: 'Nothing was saved, because the code has no path above it.' };
    },
  };
}

function writeAndSubmit(sent: Change[], { messages, context }: TextRequest): ParsedReply {
  const changed = sent.filter(
    (change) => !('content' in change && isUnchangedCopy(change.path, change.content, messages)),
  );
  // Skip locked files: small models also do the next agent's work, and refusing it would cost a
  // turn.
  const unlocked = changed.filter(({ path }) => !context.isLocked(path));
  const changes = unlocked.length > 0 ? unlocked : changed;
  const writes = changes.map((change) => ({
    name: 'content' in change ? 'write_file' : 'edit_file',
    args: change,
  }));
  const summary = `Write ${[...new Set(changes.map(({ path }) => path))].join(', ') || 'nothing new'}`;
  return { actions: [...writes, { name: 'submit', args: { summary } }] };
}

function parseKeywords(text: string): ParsedReply {
  const paths = [...text.matchAll(/^READ:? `?([^\s`]+)`?[ \t]*$/gm)].flatMap(
    ([, path = '']) => toRelativePath(path) ?? [],
  );
  if (paths.length > 0)
    return { actions: [...new Set(paths)].map((path) => ({ name: 'read_file', args: { path } })) };

  const [, test, reason] = /^DISPUTE: (.{1,300}?) [-–—] (.+)$/m.exec(text) ?? [];
  if (test)
    return {
      actions: [
        { name: 'submit', args: { summary: `Dispute ${test}`, dispute: { test, reason } } },
      ],
    };
  if (/^NO CHANGES\b/m.test(text))
    return { actions: [{ name: 'submit', args: { summary: text.trim() } }] };
  return { problem: 'It holds no file in a code block that is opened and closed.' };
}

/** How to run and test a source file. A small model invents these unless it is told. */
export interface Conventions {
  /** The command that runs the source file. */
  program: string;
  testRunner: string;
  /** The test file's path. It is beside the source file, so that no setup is needed. */
  testFile: string;
  howToImport: string;
}

export function getConventions(sourceFile: string | undefined): Conventions | undefined {
  const { dir, name, base, ext } = posix.parse(sourceFile ?? '');
  switch (ext) {
    case '.py':
      return {
        program: 'python',
        testRunner: 'pytest',
        testFile: posix.join(dir, `test_${base}`),
        howToImport: `Its first line is "from ${posix.join(dir, name).replaceAll('/', '.')} import" and the names to test.`,
      };
    case '.js':
    case '.mjs':
    case '.cjs':
      return {
        program: 'node',
        testRunner: 'node:test',
        // An .mjs file can import either kind of module. Without the import lines, a small model
        // writes for Jest.
        testFile: posix.join(dir, `${name}.test.mjs`),
        howToImport: `It begins with these lines, and checks with assert.deepEqual:
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { the names to test } from './${base}';
`,
      };
    case '.go':
      return {
        program: 'go run',
        testRunner: 'go test',
        testFile: posix.join(dir, `${name}_test.go`),
        howToImport: `It is in the same package as ${base}.`,
      };
    default:
      return undefined;
  }
}
