export { troupeRun } from './run.ts';
