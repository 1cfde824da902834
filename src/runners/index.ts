export { detectSuites } from './detect/index.ts';
export { hasLockedParts, keepLockedParts } from './locks/parts.ts';
export { roleOf } from './locks/roles.ts';
export { differOnlyInTests } from './locks/rust.ts';
export { runSuites } from './run.ts';
export { countsOf, describeFailures } from './summary.ts';
