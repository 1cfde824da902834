import type { TestPolicy } from '../../core/state.ts';
import { collapseWhitespace, getFirstLine } from '../../core/text.ts';
import type { WorkOutput } from '../output-schemas.ts';

// What agents say beside their work, kept for the report. It is stored in histories, so it is bounded.

const maxReasons = 40;
const maxLinks = 150;
const maxNoteLength = 300;
const maxCaveats = 3;
/** A sentence that says what was not done. One that gives a condition describes the code. */
const caveat =
  /\b(was|were|is|are|been|be|did|could|have|has|can)( ?not|n't)( yet| be| been| able to)* (run|tested|test|checked|check|verified|verify|tried|opened|open|viewed|view|reproduced?|confirm(ed)?)\b|\b(unable|not able) to (run|test|check|verify|open|view|reproduce)|^(not (run|tested|checked|verified)|untested)\b|\bnever ran\b/i;
const condition = /\b(when|whenever|if|unless|which|that|whose|now|no longer|instead)\b/i;

/** Adds what QA said of the files that it `changed`: why it changed old tests, and which criteria its tests cover. */
export function recordQaNotes(
  tests: TestPolicy,
  { summary, changed_tests: explained = [], criteria = [] }: WorkOutput,
  changed: string[],
): TestPolicy {
  const shorten = (text: string): string => getFirstLine(collapseWhitespace(text), maxNoteLength);
  const reasons = [
    ...changed
      .filter((path) => tests.rewritten.includes(path))
      .map((name) => ({ name, reason: shorten(summary) })),
    ...explained.map(({ test, reason }) => ({ name: test, reason: shorten(reason) })),
    // A lone word, such as "Done", is no reason.
  ].filter(({ reason }) => reason.includes(' '));
  const links = criteria.flatMap(({ criterion, tests: names }) => {
    const number = Number(/\d+/.exec(criterion)?.[0]);
    return number ? names.map((test) => ({ criterion: number, test })) : [];
  });
  return {
    ...tests,
    ...(reasons.length > 0 && {
      reasons: [...(tests.reasons ?? []), ...reasons].slice(-maxReasons),
    }),
    ...(links.length > 0 && { criteria: [...(tests.criteria ?? []), ...links].slice(-maxLinks) }),
  };
}

/** What an agent says that it did not check, whether in the field for that or in its summary. */
export function listCaveats({ summary, not_checked: given }: WorkOutput): string[] {
  const sentences = summary
    .split(/(?<=[.;!])\s+|\n\s*(?:\n|[-*] )/)
    .map((sentence) => collapseWhitespace(sentence))
    .filter((sentence) => {
      const at = sentence.search(caveat);
      return at >= 0 && !condition.test(sentence.slice(0, at));
    });
  return [...new Set([...(given ? [given] : []), ...sentences])]
    .slice(0, maxCaveats)
    .map((text) => getFirstLine(collapseWhitespace(text), maxNoteLength));
}
