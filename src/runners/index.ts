export { detectSuites } from './detect/index.ts';
export type { Tree } from './detect/tree.ts';
export { hasLockedParts, keepLockedParts } from './locks/parts.ts';
export { type Role, roleOf } from './locks/roles.ts';
export { differOnlyInTests } from './locks/rust.ts';
export type { LoadError, Suite, TestCase, TestCounts, TestReport } from './report.ts';
export { runSuites } from './run.ts';
export { countsOf, describeFailures } from './summary.ts';
