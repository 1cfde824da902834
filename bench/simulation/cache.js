// A provider's prompt cache, and its bill.
import { createHash } from 'node:crypto';
import { sum } from '../support/table.js';

const minCachedTokens = 1024;

/** Dollars for a million tokens: the list price of claude-sonnet-5-6 and of gpt-6.2-sol. */
export const listPrice = { plain: 2, written: 2.5, read: 0.1, output: 10 };

export function toTokens(characters) {
  return Math.ceil(characters / 4);
}

/** A value's length without JSON escapes, so that a text costs the same in every format. */
export function getLength(value) {
  if (typeof value !== 'object' || value === null) return String(value ?? '').length;
  if (Array.isArray(value)) return sum(value.map(getLength));
  return sum(Object.entries(value).map(([key, part]) => key.length + getLength(part)));
}

/**
 * Lists a prompt's prefixes, one for each block. A block has its `content`, and says whether the
 * cache is written there (`isBreakpoint`) and whether the provider looks for it there (`isSought`).
 * Prompts share a cache only if they have the same `key`.
 */
export function listPrefixes(key, blocks) {
  const hash = createHash('sha1').update(key);
  let length = 0;
  return blocks.map(({ content, isBreakpoint, isSought }) => {
    length += getLength(content);
    const id = hash.update(JSON.stringify(content)).copy().digest('hex');
    return { id, tokens: toTokens(length), isBreakpoint, isSought };
  });
}

export class PromptCache {
  /** For each prefix, from when and until when it can be read. */
  entries = new Map();

  /**
   * Splits a call's input into the tokens that are read, written and plain. What it writes can be
   * read only once its reply has started, so calls that start together each pay for the write.
   */
  use({ prefixes, began, firstTokenAt, cacheLifetimeMs }) {
    const isReadable = ({ id }) => {
      const entry = this.entries.get(id);
      return entry !== undefined && entry.from <= began && began < entry.until;
    };
    const hit = prefixes.findLast((prefix) => prefix.isSought && isReadable(prefix));
    const stored = prefixes.filter((one) => one.isBreakpoint && one.tokens >= minCachedTokens);
    for (const { id } of hit ? [hit, ...stored] : stored) {
      const earlier = this.entries.get(id);
      const from = earlier && began < earlier.until ? earlier.from : firstTokenAt;
      this.entries.set(id, { from, until: began + cacheLifetimeMs });
    }
    const read = hit?.tokens ?? 0;
    const written = Math.max(0, (stored.at(-1)?.tokens ?? 0) - read);
    return { read, written, plain: prefixes.at(-1).tokens - read - written };
  }
}

/** Adds up the tokens and dollars of some calls. The `earlier` calls have just filled the cache. */
export function bill(calls, earlier = []) {
  const cache = new PromptCache();
  const { began } = calls[0];
  for (const call of earlier) cache.use({ ...call, began, firstTokenAt: began });
  const usages = calls.map((call) => ({ ...cache.use(call), output: call.outputTokens }));
  const kinds = Object.keys(listPrice);
  const tokens = Object.fromEntries(
    kinds.map((kind) => [kind, sum(usages.map((one) => one[kind]))]),
  );
  return { ...tokens, dollars: sum(kinds.map((kind) => tokens[kind] * listPrice[kind])) / 1e6 };
}
