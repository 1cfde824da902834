import { join } from 'node:path';
import { DefaultLogger, Runtime } from '@temporalio/worker';
import { packageRoot } from '../../src/core/paths.ts';

Runtime.install({
  logger: new DefaultLogger('ERROR'),
  telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' } } },
});

/** What a worker needs to run the built workflow. */
export const workflowOptions = {
  workflowBundle: { codePath: join(packageRoot, 'dist', 'workflows.js') },
  sinks: { watcher: { changed: { fn() {} } } },
};
