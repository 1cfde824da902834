export { checkModels } from './check.ts';
export { chooseModel } from './choose.ts';
export { openModel } from './open.ts';
export { secretsOf } from './secrets.ts';
