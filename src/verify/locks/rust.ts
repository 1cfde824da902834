import { findBlockEnd, maskRust, stripFormatting } from '../runners/source-text.ts';

/** A function, module, import or the like, with its attributes. */
interface Item {
  start: number;
  end: number;
  text: string;
  masked: string;
}

const definition =
  /\b(mod|fn|struct|enum|const|static|type|trait|impl|macro_rules!)(?:<[^{]*?>)?\s+(?:[\w:<>]+\s+for\s+)?(\w+)/;

/** Locks the unit tests inside a Rust source file. New tests may be added beside them. */
export function keepInlineTests(before: string, after: string): string {
  const locked = parseItems(before).filter(isTestItem);
  // Items cannot be parsed if the braces are unbalanced. The compiler will report that.
  const masked = maskRust(after);
  if (masked.split('{').length !== masked.split('}').length) {
    return locked.every(({ text }) => after.includes(text)) ? after : before;
  }
  let kept = after;
  for (const old of locked) {
    const current = parseItems(kept).find((item) => getItemName(item) === getItemName(old));
    if (!current) kept = `${kept.trimEnd()}\n\n${old.text}\n`;
    else if (!isExtensionOf(old, current))
      kept = kept.slice(0, current.start) + old.text + kept.slice(current.end);
  }
  return locked.every((old) =>
    parseItems(kept).some((item) => getItemName(item) === getItemName(old)),
  )
    ? kept
    : before;
}

/** Whether two versions of a file differ in nothing but what is compiled for tests. */
export function differOnlyInTests(before: string, after: string): boolean {
  const getNonTestCode = (source: string): string =>
    parseItems(source)
      .filter((item) => !isTestItem(item) && !item.masked.startsWith('#[cfg(test)]'))
      .map(({ text }) => stripFormatting(text))
      .join('');
  return getNonTestCode(before) === getNonTestCode(after);
}

function isTestItem({ masked }: Item): boolean {
  const header = masked.split('{')[0] ?? '';
  return (
    (/#\[cfg\((all\()?test\b/.test(header) && /\bmod\s/.test(header)) ||
    /#\[(\w+::)*test\b/.test(header)
  );
}

/** Whether `current` is `old`, at most reformatted or with harmless items added. */
function isExtensionOf(old: Item, current: Item): boolean {
  if (stripFormatting(old.text) === stripFormatting(current.text)) return true;
  const [oldHeader, header] = [old, current].map(({ text, masked }) =>
    stripFormatting(text.slice(0, masked.indexOf('{') + 1)),
  );
  if (!getItemName(old).startsWith('mod ') || !oldHeader || oldHeader !== header) return false;

  const [oldParts, parts] = [parseModuleParts(old), parseModuleParts(current)];
  const mentioned = new Set(old.masked.match(/\w+/g));
  // An addition must not give a name that the old tests use a new meaning.
  const isHarmless = (name: string | undefined): boolean =>
    name !== undefined && !mentioned.has(name);
  const added = [...parts].filter(([part]) => !oldParts.has(part));
  return (
    [...oldParts.keys()].every((part) => parts.has(part)) &&
    added.every(([, name]) => isHarmless(name))
  );
}

/**
 * The items and single imports in a module, each with the name that it defines, if that can be
 * told.
 */
function parseModuleParts({ text, masked }: Item): Map<string, string | undefined> {
  const parts = new Map<string, string | undefined>();
  for (const item of parseItems(text.slice(masked.indexOf('{') + 1, -1))) {
    const [, prefix, leaves] = /^use\s+((?:\w*::)*)\{?([\w\s,*]+)\}?;$/.exec(item.masked) ?? [];
    if (leaves) {
      const names = leaves
        .split(',')
        .map((leaf) => leaf.trim())
        .filter(Boolean);
      for (const name of names) parts.set(`use ${prefix}${name}`, name.split(/\s+/).at(-1));
    } else
      parts.set(
        stripFormatting(item.text),
        item.masked.startsWith('#!') ? undefined : getItemName(item).split(' ')[1],
      );
  }
  return parts;
}

/** Returns a name such as `mod tests` or `fn adds`, or ''. An `impl` is named after its type. */
function getItemName({ masked }: Item): string {
  const [, kind, name] = definition.exec(masked) ?? [];
  return kind ? `${kind} ${name}` : '';
}

/** Splits source code into its top-level items. */
function parseItems(source: string): Item[] {
  const masked = maskRust(source);
  const items: Item[] = [];
  const next = /\S[^{;]*([{;]|$)/g;
  for (let match = next.exec(masked); match; match = next.exec(masked)) {
    let end = match[1] === '{' ? findBlockEnd(masked, next.lastIndex - 1) : next.lastIndex;
    if (masked[end] === ';') end++;
    items.push({
      start: match.index,
      end,
      text: source.slice(match.index, end),
      masked: masked.slice(match.index, end),
    });
    next.lastIndex = end;
  }
  return items;
}
