import { keepSections, keepToml } from './toml.ts';
import { keysAt, valueAt } from './values.ts';

const harmlessInNewFile = ['pythonpath', 'testpaths'];

export function keepPyproject(beforeText: string, afterText: string): string {
  return keepToml(beforeText, afterText, /^\[(tool\.pytest|project\.entry-points\.["']?pytest11)/, (before, after) => {
    const sources = keysAt(['tool', 'uv', 'sources'], before, after).filter((name) => /^(pytest|pluggy)/i.test(name));
    const locked = [['project', 'entry-points', 'pytest11'], ['tool', 'poetry', 'plugins', 'pytest11'], ...sources.map((name) => ['tool', 'uv', 'sources', name])];
    // A project's first manifest often says where its code and tests are. Tests that this hid would be missed in the report.
    const options = ['tool', 'pytest', 'ini_options'];
    const onlySaysWhere = beforeText === '' && keysAt(['tool', 'pytest'], after).length === 1 && valueAt(after, options) !== undefined
      && keysAt(options, after).every((key) => harmlessInNewFile.includes(key));
    return onlySaysWhere ? locked : [...locked, ['tool', 'pytest']];
  });
}

export function keepPythonIni(before: string, after: string): string {
  return keepSections(before, after, /^\[(tool:)?pytest\]/);
}
