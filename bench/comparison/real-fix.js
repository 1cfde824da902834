// Makes a job of a commit in a real repository. Its message is the requirement, and its diff is
// what each tool is scripted to write.
import { parse, resolve } from 'node:path';
import { structuredPatch } from 'diff';
import { git } from '../support/repository.js';

const testPath = /(^|[/._-])(tests?|specs?)[/._-]/;
/** A longer file is read only around what changes. */
const maxLinesReadWhole = 400;
const linesAround = 60;

export function readRealFix({ repo, commit, testCommand }) {
  const [base, tip] = git(repo, 'rev-parse', `${commit}^`, commit).trim().split('\n');
  const list = (filter) =>
    git(repo, 'diff', '--name-only', '-z', '--no-renames', `--diff-filter=${filter}`, base, tip)
      .split('\0')
      .filter(Boolean);
  const files = list('M').map((path) => {
    const [before, after] = [base, tip].map((id) => git(repo, 'show', `${id}:${path}`));
    return { path, before, edits: findEdits(path, before, after) };
  });
  const tests = files.filter(({ path }) => testPath.test(path)).flatMap(({ edits }) => edits);
  const code = files.filter(({ path }) => !testPath.test(path)).flatMap(({ edits }) => edits);
  if (list('m').length > 0 || code.length === 0 || tests.length === 0)
    throw new Error(`${commit} must edit both code and tests, and add or delete no file.`);

  const requirement = git(repo, 'log', '-1', '--format=%B', tip).trim();
  const [summary] = requirement.split('\n');
  const diff = git(repo, 'diff', base, tip, '--', ...code.map(({ path }) => path));
  const name = /^@@ .* @@ .*?(\w+) ?\(/m.exec(diff)?.[1] ?? parse(code[0].path).name;
  return {
    requirement,
    summary,
    brief: formatBrief({ summary, name, code, tests }),
    size: 'small',
    modules: [{ name: 'fix', tier: 'senior', dependsOn: [], code, tests }],
    search: name,
    reads: files.map(chooseLines),
    testCommand,
    repo: resolve(repo),
    base,
  };
}

/** Returns the edits, each with as few of the lines above it as make it unique. */
function findEdits(path, before, after) {
  const { hunks } = structuredPatch(path, path, before, after, '', '', { context: 0 });
  return hunks.map(({ lines, oldStart: start }) => {
    const above = before.split('\n').slice(0, start - 1);
    const join = (signs) =>
      lines.flatMap((line) => (signs.includes(line[0]) ? line.slice(1) : [])).join('\n');
    const isUnique = (old) => old.trim() && before.indexOf(old) === before.lastIndexOf(old);
    while (!isUnique(join(' -')) && above.length > 0) lines.unshift(` ${above.pop()}`);
    const insertion = lines.some((line) => line[0] === '-')
      ? undefined
      : { after: join(' '), lines: join('+') };
    return { path, lines, start, old: join(' -'), new: join(' +'), insertion };
  });
}

function chooseLines({ path, before, edits }) {
  const needed = edits.map(({ old }) => old);
  if (before.split('\n').length <= maxLinesReadWhole) return { path, needed };
  const offset = Math.max(1, edits[0].start - linesAround);
  return { path, needed, offset, limit: edits.at(-1).start + linesAround - offset };
}

/** The criteria restate each line of the new tests, so they are as long as concrete ones must be. */
function formatBrief({ summary, name, code, tests }) {
  const added = tests.flatMap(({ lines }) => lines.filter((line) => /^\+.*\w/.test(line)));
  const listPaths = (edits) => [...new Set(edits.map(({ path }) => path))].join(', ');
  return `## Criteria
${added.map((line, index) => `- AC-${index + 1} ${line.slice(1).trim()}`).join('\n')}

## Files
- ${listPaths(code)}, in \`${name}\`: ${summary}
- QA adds to ${listPaths(tests)}.

## Interfaces
No name or signature changes.`;
}
