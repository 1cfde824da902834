import { isObject } from '../../core/json.ts';
import { joinParagraphs } from '../../core/text.ts';
import type { Block } from './blocks.ts';
import type { TextRequest } from './context.ts';
import { conventionsFor } from './conventions.ts';
import type { Change } from './edits.ts';
import { readBlock, readFiles } from './files.ts';
import type { Form, Reading } from './form.ts';
import { hasReplied } from './history.ts';
import { jsonValuesIn } from './json-values.ts';
import { cleanPath, filePath } from './paths.ts';
import { narrowed, sketchOf } from './schema.ts';
import { isSentBack, shownIn } from './shown.ts';

// There is no sample path, since small models copy it.
const anyFiles = `For each file that you create or change, write a line with "File:" and its name, then the whole file in a \`\`\` code block.
Leave nothing out, and explain nothing. Begin with "File:".`;

/** Asked for files in general, a small model copies out all that it was shown. Asked for this one, it does the work. */
const oneFile = `Reply with the whole file in one \`\`\` code block, and nothing else.
If another file must change too, put a line with "File:" and its name above a block of its own.`;

/** Without these, a small model invents cases that no right product passes. A few examples cannot stand for a long requirement. */
const testRules = {
  short:
    'Write one test function, with one assert for each example in the requirement. If it has no examples, check its main rules.',
  long: 'Write one short test for each example and each rule in the requirement.',
};
const longRequirement = 2000;

const usualRunners =
  'Unless the repository has another way, use pytest (test_*.py) for Python and node:test (*.test.js) for JavaScript.';

/** Offered only once a reply has failed: given these from the start, small models take them instead of working. */
const otherWays = `If you cannot send files, reply with one of these lines instead:
READ: the path of a file that you need to see
DISPUTE: the name of a wrong test - why it is wrong
NO CHANGES: why none are needed`;

/** Whole files, which are written and then submitted. */
export async function filesForm(request: TextRequest, writesTests: boolean): Promise<Form> {
  const { messages, context } = request;
  const product = await context.findSourceFile();
  const target = writesTests ? conventionsFor(product)?.testFile : product;
  const task = writesTests
    ? askForTests(product, await context.readRequirement())
    : askForCode(product);
  return {
    instruction: joinParagraphs(task, hasReplied(messages) && otherWays),
    isWhole: target !== undefined,
    read(text) {
      const {
        changes,
        problem,
        unnamed: [code],
      } = readFiles(text, shownIn(request));
      if (problem) return { problem };
      const lacksPath = target
        ? !changes.some(({ path }) => path === target)
        : changes.length === 0;
      if (code && lacksPath) return { followUp: pathForm(code, changes, target, request) };
      return changes.length > 0 ? writeAndSubmit(changes, request) : readKeywords(text);
    },
  };
}

function askForCode(product: string | undefined): string {
  return product
    ? `Write the new ${product}, with the work done. Send no tests.\n${oneFile}`
    : anyFiles;
}

function askForTests(product: string | undefined, requirement: string): string {
  const cases = requirement.length > longRequirement ? testRules.long : testRules.short;
  const rules = `Do not write the code that is tested.\n${cases} Add no cases of your own.`;
  const conventions = conventionsFor(product);
  if (!conventions)
    return `Send only test files. Import the code that they test. ${rules}\n${usualRunners}\n\n${anyFiles}`;
  const { testFile, testRunner, howToImport } = conventions;
  return `Send only ${testFile}, for ${testRunner} to run. ${howToImport} ${rules}
Reply with the line "File: ${testFile}", then the whole file in a \`\`\` code block, and nothing else.`;
}

/** Small models often leave the path out. It is never guessed, and asking is quicker than having the code written again. */
function pathForm(
  code: Block,
  named: Change[],
  target: string | undefined,
  request: TextRequest,
): Form {
  const choice = target
    ? { enum: [target, 'none'] }
    : { type: 'string', pattern: '^[A-Za-z0-9_.][A-Za-z0-9_./-]{0,80}$' };
  const schema = narrowed({ properties: { path: choice } }, ['path']);
  return {
    instruction: `Under which file name should your first code block with no name be saved? Reply with JSON only: ${sketchOf(schema)}`,
    schema,
    read(text) {
      const answer = jsonValuesIn(text)[0]?.value;
      const path = isObject(answer) && typeof answer.path === 'string' && filePath(answer.path);
      const read = path
        ? readBlock({ ...code, before: [`File: ${path}`] }, undefined, shownIn(request))
        : [];
      if (typeof read === 'string') return { problem: read };
      const changes = [...read, ...named];
      return changes.length > 0
        ? writeAndSubmit(changes, request)
        : { problem: 'Nothing was saved, because the code has no path above it.' };
    },
  };
}

function writeAndSubmit(sent: Change[], { messages, context }: TextRequest): Reading {
  const fresh = sent.filter(
    (change) => !('content' in change && isSentBack(change.path, change.content, messages)),
  );
  // Small models do the next agent's work beside their own. Refusing that part would only cost a turn.
  const own = fresh.filter(({ path }) => !context.isLocked(path));
  const changes = own.length > 0 ? own : fresh;
  const writes = changes.map((change) => ({
    name: 'content' in change ? 'write_file' : 'edit_file',
    args: change,
  }));
  const summary = `Write ${[...new Set(changes.map(({ path }) => path))].join(', ') || 'nothing new'}`;
  return { actions: [...writes, { name: 'submit', args: { summary } }] };
}

function readKeywords(text: string): Reading {
  const paths = [...text.matchAll(/^READ:? `?([^\s`]+)`?[ \t]*$/gm)].flatMap(
    ([, path = '']) => cleanPath(path) ?? [],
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
