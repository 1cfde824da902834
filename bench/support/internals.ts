// The parts of troupe's source that the benchmarks use. `importInternals` bundles this file.
import { findOrInstall } from '../../src/environment/programs.ts';
import { openSandbox } from '../../src/environment/sandbox/index.ts';
import { createBasePolicy } from '../../src/environment/sandbox/sandbox.ts';
import { findTemporalCli } from '../../src/temporal/temporal-cli.ts';

export { createBasePolicy, findOrInstall, findTemporalCli, openSandbox };
