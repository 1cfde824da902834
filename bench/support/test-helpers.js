// Lets a benchmark import the tests' helpers, which are plain JavaScript in .ts files.
import { register } from 'node:module';
import { buildIfStale } from '../../scripts/stale.js';

const hook = `export const load = (url, context, next) => next(url, url.endsWith('.ts') ? { ...context, format: 'module' } : context);`;
register(`data:text/javascript,${encodeURIComponent(hook)}`);
buildIfStale();

export function importSupport(name) {
  return import(`../../test/support/${name}.ts`);
}
