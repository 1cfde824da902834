import { keepToml } from './toml.ts';
import { isTable, keysAt, type Table, valueAt } from './values.ts';

const testCrate = /^(pretty[-_]assertions|assert\w*|assert-\w+|rstest|test[-_]case|insta|proptest|quickcheck|approx|claims?|predicates|std|core|test)$/;
const lockedValues = [['test'], ['lib', 'test'], ['lib', 'harness'], ['package', 'autotests'], ['profile', 'test']];

export function keepCargoToml(beforeText: string, afterText: string): string {
  return keepToml(beforeText, afterText, /^\[(\[test\]|profile\.test)/, (before, after) => [
    ...lockedValues,
    ...(beforeText === '' ? [] : [['lib', 'doctest']]),
    ...(testSwitchesOfBinaries(before) === testSwitchesOfBinaries(after) ? [] : [['bin']]),
    ...swappedCrates(before, after),
  ]);
}

function testSwitchesOfBinaries({ bin }: Table): string {
  const binaries = Array.isArray(bin) ? bin.filter(isTable) : [];
  return JSON.stringify(binaries.filter(({ test, harness }) => test === false || harness === false).map(({ name, test, harness }) => [name, test, harness]));
}

/** Assertion crates may change version, but must go on coming from the registry. */
function swappedCrates(before: Table, after: Table): string[][] {
  const patches = keysAt(['patch'], after).map((registry) => ['patch', registry]);
  const tables = [['dependencies'], ['dev-dependencies'], ['workspace', 'dependencies'], ['replace'], ...patches];
  return tables.flatMap((table) => keysAt(table, before, after).map((name) => [...table, name])).filter((path) => {
    const isSwapped = ['path', 'git', 'package'].some((key) => valueAt(after, [...path, key]) !== undefined);
    return isSwapped && testCrate.test(path.at(-1)?.split(/[:@]/)[0] ?? '');
  });
}
