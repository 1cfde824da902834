import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'smol-toml';
import { isObject } from '../../core/json.ts';
import { listLostLines } from '../../core/text-file.ts';
import { parsePackageJson } from '../../environment/package-json.ts';
import { parseToml } from './toml.ts';
import { getValueAt } from './values.ts';

// QA may add to a manifest, and change nothing else in it.

type Table = Record<string, unknown>;

export interface KeptManifest {
  text: string;
  /** Something that QA wrote is not in `text`. */
  isRefused: boolean;
}

/** The values that set up the tests. QA may change those that are not the user's. */
const testSetting =
  /^(scripts\.(pre|post)?test|devDependencies|dev-dependencies|jest|vitest|mocha|tool\.pytest|dependency-groups)\b/;

/** Returns `before` with what `after` adds. `original` is the user's version, if there is one. */
export function keepOnlyAdditions(
  path: string,
  original: string | undefined,
  before: string,
  after: string,
): KeptManifest {
  const name = posix.basename(path);
  const parse = name === 'package.json' ? parsePackageJson : name.endsWith('.toml') && parseToml;
  if (!parse) return keepText(name, before, after);
  const [users, old, written] = [original ?? '', before, after].map((text) => parse(text));
  if (!old) return { text: after, isRefused: false };
  if (!written) return { text: before, isRefused: true };

  let isRefused = false;
  function merge(kept: unknown, given: unknown, keys: string[]): unknown {
    if (kept === undefined || given === undefined) return kept ?? given;
    if (isObject(kept) && isObject(given)) {
      const names = Object.keys({ ...kept, ...given });
      return Object.fromEntries(
        names.map((key) => [key, merge(kept[key], given[key], [...keys, key])]),
      );
    }
    const isQas = testSetting.test(keys.join('.')) && getValueAt(users, keys) === undefined;
    if (isQas || (keys.join('.') === 'scripts.test' && extendsTestScript(kept, given)))
      return given;
    if (Array.isArray(kept) && Array.isArray(given)) {
      const added = given.filter((item) => !kept.some((each) => isSame(each, item)));
      return given.length === kept.length + added.length ? given : [...kept, ...added];
    }
    isRefused ||= !isSame(kept, given);
    return kept;
  }

  const merged = merge(old, written, []) as Table;
  if (isSame(merged, old)) return { text: before, isRefused };
  if (name !== 'package.json') {
    const text = formatToml(before, after, merged);
    return { text: text ?? before, isRefused: isRefused || text === undefined };
  }
  if (isSame(merged, written) && keepsWords(before, after)) return { text: after, isRefused };
  const indent = /^[ \t]+/m.exec(before)?.[0] ?? 2;
  return { text: `${JSON.stringify(merged, null, indent)}\n`, isRefused };
}

/** Whether a test script replaces npm's stub, or only gains paths and flags. */
function extendsTestScript(kept: unknown, given: unknown): boolean {
  const [old, script] = [String(kept), String(given)];
  return (
    old.includes('no test specified') ||
    (script.startsWith(`${old} `) && /^[\w ./*"'=-]+$/.test(script.slice(old.length)))
  );
}

/** A text for `merged` that keeps the comments of `before`, if there is one. */
function formatToml(before: string, after: string, merged: Table): string | undefined {
  const appended = `${before.trimEnd()}\n\n${stringify(subtract(merged, parseToml(before) ?? {})).trimEnd()}\n`;
  return [after, appended].find(
    (text) => isSame(parseToml(text), merged) && keepsWords(before, text),
  );
}

/** The parts of `table` that `known` lacks. */
function subtract(table: Table, known: Table): Table {
  const added = Object.entries(table).filter(([key, value]) => !isSame(value, known[key]));
  return Object.fromEntries(
    added.map(([key, value]) => {
      const old = known[key];
      return [key, isObject(value) && isObject(old) ? subtract(value, old) : value];
    }),
  );
}

function keepText(name: string, before: string, after: string): KeptManifest {
  const isList = name === '.gitignore' || name.endsWith('.txt');
  if (isList ? listLostLines(before, after).length === 0 : keepsWords(before, after))
    return { text: after, isRefused: false };
  if (!isList) return { text: before, isRefused: true };

  // A second line for a package that is listed already would conflict with the first.
  const getKey = (line: string): string =>
    name === '.gitignore' ? line : (/^\w[\w.-]*/.exec(line)?.[0].toLowerCase() ?? line);
  const listed = new Set(listLostLines(before, '').map(getKey));
  const added = listLostLines(after, before);
  const fresh = added.filter((line) => !listed.has(getKey(line)));
  const text = fresh.length > 0 ? `${[before.trimEnd(), ...fresh].join('\n')}\n` : before;
  return { text, isRefused: fresh.length < added.length };
}

/** Whether all the words of `before` are in `after`, in order. */
function keepsWords(before: string, after: string): boolean {
  const split = (text: string): string[] => text.match(/[\p{L}\p{N}_.@-]+/gu) ?? [];
  const wanted = split(before);
  let found = 0;
  for (const word of split(after)) if (word === wanted[found]) found++;
  return found === wanted.length;
}

/** Compares by value, whichever parser made the objects. */
function isSame(one: unknown, other: unknown): boolean {
  return isDeepStrictEqual(structuredClone(one), structuredClone(other));
}
