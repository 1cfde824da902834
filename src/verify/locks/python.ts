import { keepSections, keepToml } from './toml.ts';
import { getValueAt, keysAt, pathsIn } from './values.ts';

const harmlessInNewFile = ['pythonpath', 'testpaths'];

export function keepPyproject(beforeText: string, afterText: string): string {
  return keepToml(
    beforeText,
    afterText,
    /^\[(tool\.pytest|project\.entry-points\.["']?pytest11)/,
    (before, after) => {
      const sources = pathsIn(['tool', 'uv', 'sources'], before, after).filter((path) =>
        /^(pytest|pluggy)/i.test(path.at(-1) ?? ''),
      );
      const locked = [
        ['project', 'entry-points', 'pytest11'],
        ['tool', 'poetry', 'plugins', 'pytest11'],
        ...sources,
      ];
      // A project's first manifest often says where its code and tests are. Tests that this hid would be missed in the report.
      const options = ['tool', 'pytest', 'ini_options'];
      const onlySaysWhere =
        beforeText === '' &&
        keysAt(['tool', 'pytest'], after).length === 1 &&
        getValueAt(after, options) !== undefined &&
        keysAt(options, after).every((key) => harmlessInNewFile.includes(key));
      return onlySaysWhere ? locked : [...locked, ['tool', 'pytest']];
    },
  );
}

export function keepPythonIni(before: string, after: string): string {
  return keepSections(before, after, /^\[(tool:)?pytest\]/);
}
