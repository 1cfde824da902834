import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'smol-toml';
import { isObject, parseJson } from '../core/json.ts';
import { requirementsFile } from '../environment/install/manifests.ts';
import { parseToml } from '../verify/locks/toml.ts';

interface Versions {
  /** Empty if both sides created the file. */
  oldText: string;
  ourText: string;
  theirText: string;
  /** Git's merge, with conflict markers. */
  markedText: string;
}

const conflictMarker = /^(?:[<>]{7} [0-9a-f]{40}.*|={7}\r?)\n/gm;

/**
 * Merges two changes to a manifest that conflict as text. Where both set one value, ours wins.
 * Undefined if it takes a reader.
 */
export function mergeManifest(path: string, versions: Versions): string | undefined {
  const { oldText, ourText, theirText, markedText } = versions;
  const bothSides = markedText.replaceAll(conflictMarker, '');
  if (requirementsFile.test(path)) return bothSides;
  if (basename(path) === '.gitignore') return dropRepeatedRules(bothSides, ourText);
  if (basename(path) === 'go.mod') {
    const directives = bothSides.match(/^(module|go|toolchain)(?= )/gm) ?? [];
    return new Set(directives).size === directives.length ? bothSides : undefined;
  }

  const isJson = path.endsWith('.json');
  if (!isJson && !path.endsWith('.toml')) return undefined;
  const parse = isJson ? parseJson : parseToml;
  const [old, ours, theirs] = [oldText, ourText, theirText].map(parse);
  if (!isObject(ours) || !isObject(theirs)) return undefined;
  const merged = mergeValues(old, ours, theirs);
  if (isJson) {
    const text = `${JSON.stringify(merged, null, /^[ \t]+(?=")/m.exec(ourText)?.[0] ?? 2)}\n`;
    return ourText.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  }
  if (isDeepStrictEqual(parseToml(bothSides), parseToml(stringify(merged)))) return bothSides;
  // Writing the values out again would lose the user's comments.
  return oldText.includes('#') ? undefined : `${stringify(merged).trimEnd()}\n`;
}

function mergeValues(old: unknown, ours: unknown, theirs: unknown): unknown {
  if (isDeepStrictEqual(old, ours)) return theirs;
  if (isDeepStrictEqual(old, theirs)) return ours;
  if (Array.isArray(ours) && Array.isArray(theirs)) {
    const has = (list: unknown, item: unknown): boolean =>
      Array.isArray(list) && list.some((other) => isDeepStrictEqual(other, item));
    return [
      ...ours.filter((item) => has(theirs, item) || !has(old, item)),
      ...theirs.filter((item) => !has(ours, item) && !has(old, item)),
    ];
  }
  if (!isObject(ours) || !isObject(theirs)) return ours;
  const entries = Object.keys({ ...ours, ...theirs }).map((key) => [
    key,
    mergeValues(isObject(old) ? old[key] : undefined, ours[key], theirs[key]),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Drops each rule that only repeats one of ours, with or without a closing slash. */
function dropRepeatedRules(text: string, ourText: string): string {
  const ours = ourText.split(/\r?\n/);
  const trimSlash = (line: string): string => line.trimEnd().replace(/\/$/, '');
  const isRepeat = (line: string): boolean =>
    !ours.includes(line.trimEnd()) && ours.map(trimSlash).includes(trimSlash(line));
  return text
    .split(/(?<=\n)/)
    .filter((line) => !isRepeat(line))
    .join('');
}
