import { isObject } from '../../core/json.ts';
import type { Table } from '../../environment/dependencies/data.ts';
import { keepToml } from './toml.ts';
import { getValueAt, pathsIn } from './values.ts';

const testCrate =
  /^((pretty[-_])?assert.*|rstest|test([-_]case)?|insta|proptest|quickcheck|approx|claims?|predicates|std|core)$/;
const lockedValues = [
  ['test'],
  ['lib', 'test'],
  ['lib', 'harness'],
  ['package', 'autotests'],
  ['profile', 'test'],
];

export function keepCargoToml(beforeText: string, afterText: string): string {
  return keepToml(beforeText, afterText, /^\[(\[test\]|profile\.test)/, (before, after) => [
    ...lockedValues,
    ...(beforeText === '' ? [] : [['lib', 'doctest']]),
    ...(testSwitchesOfBinaries(before) === testSwitchesOfBinaries(after) ? [] : [['bin']]),
    ...swappedCrates(before, after),
  ]);
}

function testSwitchesOfBinaries({ bin }: Table): string {
  const binaries = Array.isArray(bin) ? bin.filter(isObject) : [];
  const switchedOff = binaries.filter(({ test, harness }) => test === false || harness === false);
  return JSON.stringify(switchedOff.map(({ name, test, harness }) => [name, test, harness]));
}

/** Assertion crates may change version, but must go on coming from the registry. */
function swappedCrates(before: Table, after: Table): string[][] {
  const patches = pathsIn(['patch'], after);
  const tables = [
    ['dependencies'],
    ['dev-dependencies'],
    ['workspace', 'dependencies'],
    ['replace'],
    ...patches,
  ];
  return tables
    .flatMap((table) => pathsIn(table, before, after))
    .filter((path) => {
      const isSwapped = ['path', 'git', 'package'].some(
        (key) => getValueAt(after, [...path, key]) !== undefined,
      );
      return isSwapped && testCrate.test(path.at(-1)?.split(/[:@]/)[0] ?? '');
    });
}
