export { troupeRun } from './run.ts';
export { troupeWatch } from './watch.ts';
