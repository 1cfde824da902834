import { rename } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { quoteShellWord } from '../../../environment/shell.ts';
import { toLoadError } from '../failure-messages.ts';
import { toRelativePath } from '../layout.ts';
import { readRecords, type Runner } from '../runner.ts';

export const pytest: Runner = {
  tool: 'python',
  program: 'python -m pytest',
  invocation: /(^|[ /])py\.?test(?= |$)/,
  async run(run) {
    // Renamed, so that no module of the repository can shadow the plugin.
    await rename(join(run.folder, 'pytest_plugin.py'), join(run.folder, `${run.token}.py`));
    const ignored = (run.suite.ignore ?? []).map((dir) =>
      quoteShellWord(`--ignore=${toRelativePath(run.suite.dir, dir)}`),
    );
    const reportAll = [
      '--continue-on-collection-errors',
      '--maxfail=0',
      '--tb=short',
      '--color=no',
    ];
    const args = [...run.args, ...ignored, ...reportAll, '-p', run.token];
    const prelude = `export PYTHONPATH="\${PYTHONPATH:+$PYTHONPATH:}"${quoteShellWord(run.folder)}`;
    const records = await readRecords(run, await run.start(args, prelude));

    const conftest = /while loading conftest '(.+)'/.exec(records.result.output)?.[1];
    if (conftest && !records.finished)
      records.loadErrors.push(
        toLoadError(posix.relative(run.root, conftest), records.result.output),
      );
    return records;
  },
};
