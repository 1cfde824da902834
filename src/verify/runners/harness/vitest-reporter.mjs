import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import chromium from './chromium.cjs';
import recorder from './record.cjs';

const { describeError, readChoice, record, token } = recorder;
const statuses = { pass: 'passed', fail: 'failed' };

export default class Reporter {
  onInit(vitest) {
    this.ignoresErrors = vitest.config.dangerouslyIgnoreUnhandledErrors;
    this.allowsEmptyFiles = vitest.config.passWithNoTests;
    // The chosen files may belong to another call in the same script.
    if (readChoice().only.length > 0) vitest.config.passWithNoTests = true;
    const canaryFile = fileURLToPath(new URL('vitest-canary.mjs', import.meta.url));
    const { projects = [vitest] } = vitest;
    // Tests that run in a DOM may load only what vite would serve to a browser.
    for (const project of projects)
      (project.vite ?? project.server).config.server.fs.allow.push(dirname(canaryFile));
    for (const config of new Set([vitest.config, ...projects.map((project) => project.config)])) {
      const isInBrowser = config.browser?.enabled;
      if (isInBrowser) lendChromium(config.root);
      const file = isInBrowser ? writeForBrowser(canaryFile, config.root) : canaryFile;
      config.setupFiles = [...config.setupFiles, file];
      if (config.testNamePattern)
        config.testNamePattern = new RegExp(`${token}|${config.testNamePattern.source}`);
    }
  }

  /** Vitest 3 and later. */
  onTestRunEnd(modules, errors) {
    this.onFinished(
      modules.map((module) => module.task),
      errors,
    );
  }

  onFinished(files = [], unhandled = []) {
    if (this.hasFinished) return;
    this.hasFinished = true;
    const errors = this.ignoresErrors ? [] : unhandled;
    const failures =
      files.filter((file) => recordFile(file, this.allowsEmptyFiles)).length + errors.length;
    for (const error of errors) {
      record({
        type: 'load-error',
        file: error.VITEST_TEST_PATH,
        message: `Unhandled error: ${describeError(error)}`,
      });
    }
    record({ type: 'end' });
    if (failures > 0) return;

    // The canary tests are recorded. Mark them passed, so that the exit code and the coverage check
    // ignore them.
    files.forEach(markPassed);
    process.exitCode = 0;
  }
}

/** Writes the canary's file, with what it requires, where Vite serves it to a browser. Returns its path. */
function writeForBrowser(canaryFile, root) {
  const probes = readFileSync(join(dirname(canaryFile), 'probes.cjs'), 'utf8');
  const standIn = `const createRequire = () => (name) => {
    const module = { exports: { token: '${token}' } };
    if (name === './probes.cjs') ((require) => {\n${probes}\n})(() => ({}));
    return module.exports;
  };`;
  const text = readFileSync(canaryFile, 'utf8').replace(/import .* 'node:module';/, () => standIn);
  const path = join(root, 'node_modules', `${token}.mjs`);
  mkdirSync(dirname(path), { recursive: true });
  process.once('exit', () => rmSync(path, { force: true }));
  writeFileSync(path, text.replaceAll('import(', 'Promise.reject('));
  return path;
}

function lendChromium(root) {
  try {
    chromium.lendToPlaywright(join(root, 'package.json'), 'playwright');
  } catch {
    // The project drives its browser with another tool.
  }
}

/** Records a file's results, and returns whether anything but a canary test failed. */
function recordFile(file, allowsEmpty) {
  const entries = file.tasks.flatMap((task) => toEntries(task, []));
  const ownEntries = entries.filter(({ name }) => !name.includes(token));
  for (const entry of entries)
    record({ type: 'case', file: file.filepath, noCanary: file.meta?.typecheck, ...entry });
  const lacksTests = ownEntries.length === 0 && !allowsEmpty;
  const problem = describeErrors(file) || (lacksTests && 'The file declares no test.');
  if (problem) record({ type: 'load-error', file: file.filepath, message: problem });
  return Boolean(problem) || ownEntries.some(({ status }) => status === 'failed');
}

function toEntries(task, ancestors) {
  const names = [...ancestors, task.name];
  const entry = {
    name: names.join(' > '),
    status: statuses[task.result?.state] ?? 'skipped',
    message: describeErrors(task),
  };
  if (!task.tasks) return [entry];
  // A suite has errors of its own when one of its hooks fails.
  return [
    ...(entry.message ? [entry] : []),
    ...task.tasks.flatMap((child) => toEntries(child, names)),
  ];
}

/** Early versions keep one error. */
function describeErrors({ result }) {
  return [result?.errors ?? result?.error ?? []]
    .flat()
    .map((error) => [describeError(error), error.diff].filter(Boolean).join('\n'))
    .join('\n');
}

function markPassed(task) {
  if (task.result?.state === 'fail')
    Object.assign(task.result, { state: 'pass', errors: undefined, error: undefined });
  task.tasks?.forEach(markPassed);
}
