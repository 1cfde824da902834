import { posix } from 'node:path';
import { toLoadError } from '../failure-messages.ts';
import { isScriptTestByName, scriptFile, testFolder } from '../layout.ts';
import type { RawCase, RawReport } from '../runner.ts';

const testPoint =
  /^((?: {4})*)(not )?ok\b(?: \d+)?(?: -)? ?(.*?)(?:(?<!\\)# *(skip|todo|time=).*)?$/i;
const plan = /^1\.\.(\d+)/;
const summary = /^# (tests|pass|fail|skip|todo|ok|Subtest|\{)/;
/** How AVA reports a problem with a whole file. */
const avaFileError =
  /^(?:Uncaught exception in|Unhandled rejection in|No tests found in) ([^\s,]+)|^(\S+) exited (?:with|due)/;

/** A test point, with the subtests that came before it. */
interface Point extends Pick<RawCase, 'name' | 'status'> {
  message: string;
  children: Point[];
}

/**
 * Reads text in the Test Anything Protocol, from a runner that started in `dir`. It has finished if
 * its plans count all of its results.
 */
export function parseTap(text: string, dir: string, files: string[]): RawReport | undefined {
  /** For each depth, the points that wait for their parent. */
  const levels: Point[][] = [[]];
  let planned: number | undefined;
  let heading = '';
  let last: Point | undefined;
  let isInYaml = false;
  for (const line of text.split(/\r?\n/)) {
    if (last && /^ +(---|\.\.\.)$/.test(line)) isInYaml = line.endsWith('-');
    else if (last && isInYaml && /^( |$)/.test(line)) last.message += `${line}\n`;
    else if (plan.test(line)) planned = (planned ?? 0) + Number(plan.exec(line)?.[1]);
    else if (testPoint.test(line)) {
      const [, indent = '', not, title = '', directive = ''] = testPoint.exec(line) ?? [];
      const depth = indent.length / 4;
      const status = /skip|todo/i.test(directive) ? 'skipped' : not ? 'failed' : 'passed';
      const name = [depth === 0 && heading, title.trim()].filter(Boolean).join(' > ');
      last = { name, status, message: '', children: levels.splice(depth + 1).flat() };
      (levels[depth] ??= []).push(last);
      isInYaml = false;
    }
    // Files that node-tap ran in parallel have their subtests after them, in braces.
    else if (/^( {4})*\}$/.test(line)) {
      const depth = (line.length - 1) / 4;
      const children = levels.splice(depth + 1).flat();
      const parent = levels[depth]?.at(-1);
      if (parent) parent.children = parent.children.concat(children);
    }
    // tape names a test in a comment, and bats explains a failure in one.
    else if (line.startsWith('# ') && !summary.test(line)) {
      if (text.startsWith('TAP version 13')) heading = line.slice(2);
      else if (last) last.message += `${line.slice(2)}\n`;
    }
  }
  if (planned === undefined && !/^TAP version \d/m.test(text)) return undefined;
  const points = levels[0] ?? [];
  // AVA's plan leaves out the errors that belong to no test.
  const passing = points.filter(({ status }) => status !== 'failed');
  const isCounted = planned !== undefined && planned >= passing.length && planned <= points.length;
  const finished = isCounted && !/^Bail out!/m.test(text);
  return { finished, ...toResults(points, dir, files) };
}

function toResults(points: Point[], dir: string, files: string[]): Omit<RawReport, 'finished'> {
  const results: Omit<RawReport, 'finished'> = { cases: [], loadErrors: [] };
  const known = new Set(files);
  const prefixes = listAvaPrefixes(files);
  for (const [index, point] of points.entries()) {
    // AVA reports what a file threw, and then that file's exit.
    const isThrown = (other?: Point): boolean =>
      other?.status === 'failed' && /^\w*Error\b/.test(other.name);
    if (isThrown(point) && avaFileError.test(points[index + 1]?.name ?? '')) continue;
    const thrown = isThrown(points[index - 1]) ? `${points[index - 1]?.name}\n` : '';
    const [, thrownIn, exited] = avaFileError.exec(point.name) ?? [];
    const path = posix.join(dir, thrownIn ?? exited ?? point.name);
    const file = known.has(path) ? path : null;
    if (file && point.status === 'failed' && point.children.length === 0) {
      if (results.loadErrors.at(-1)?.file !== file)
        results.loadErrors.push(toLoadError(file, `${thrown}${point.name}\n${point.message}`));
    } else if (file) {
      // node-tap makes a subtest of each file.
      for (const test of toCases(point, []))
        results.cases.push({ ...test, file, name: test.name.replace(`${point.name} > `, '') });
    } else {
      const [prefix = '', owner = null] =
        prefixes.find(([start]) => point.name.startsWith(start)) ?? [];
      for (const test of toCases({ ...point, name: point.name.slice(prefix.length) }, []))
        results.cases.push({ ...test, file: owner });
    }
  }
  return results;
}

/** Returns the innermost points, and any other that failed or was skipped on its own account. */
function toCases({ name, status, message, children }: Point, parents: string[]): RawCase[] {
  const names = [...parents, name];
  const inner = children.flatMap((child) => toCases(child, names));
  const isExplained = status === 'passed' || inner.some((test) => test.status === status);
  if (inner.length > 0 && isExplained) return inner;
  return [...inner, { file: null, name: names.join(' > '), status, message, group: null }];
}

/** Returns the ways in which AVA may shorten each test file in front of a title, longest first. */
function listAvaPrefixes(files: string[]): [prefix: string, file: string][] {
  return files
    .filter((path) => isScriptTestByName(path) || (scriptFile.test(path) && testFolder.test(path)))
    .flatMap((path) => {
      const parts = path
        .replace(/\.(spec|test)\b|test-|__tests__\//g, '')
        .replace(scriptFile, '')
        .split('/');
      return parts.map((_, start): [string, string] => [
        `${parts.slice(start).join(' › ')} › `,
        path,
      ]);
    })
    .sort(([a], [b]) => b.length - a.length);
}
