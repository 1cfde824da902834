import {
  CST,
  type Document,
  type ErrorCode,
  isMap,
  isScalar,
  Lexer,
  type LineCounter,
  type Node,
  visit,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { formatCount } from '../core/text.ts';
import { formatBytes, limits } from './limits.ts';
import { quote } from './problem.ts';

export interface Fault {
  offset: number;
  message: string;
}

const deepestYaml = 200;
const tooDeep = 'The file is nested too deeply.';

/** What pasting and merging leave behind. The parser would blame something else, or take it for part of a key. */
const leftovers = [
  {
    pattern: /^ *(- *|\w+:)?[\u00a0\u3000]/m,
    message:
      'This line has no-break spaces or wide ones, as pasted text often does. Use plain spaces.',
  },
  {
    pattern: /^```/m,
    message: 'This line is a Markdown fence. Remove it, and the one that closes it.',
  },
  { pattern: /^<{7} /m, message: 'A merge conflict starts here. Resolve it.' },
];

const plainWords: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'This line is indented with a tab, which YAML forbids. Indent with spaces.',
  MULTIPLE_DOCS: "A second YAML document starts here. Remove this '---'.",
  BLOCK_AS_IMPLICIT_KEY:
    "This value holds ': ', or the next line is indented too far. Put the value in quotes, or line the keys up.",
  MULTILINE_IMPLICIT_KEY:
    "This line is neither 'key: value' nor '- item'. Look for a missing space or colon, or a wrong indent.",
  RESOURCE_EXHAUSTION: tooDeep,
};

/** Why the text is too much to parse, if it is. The lexer is lazy, so this costs no more than the limit allows. */
export function sizeFault(text: string): string | undefined {
  if (text.length > limits.fileBytes)
    return `The file is larger than the limit of ${formatBytes(limits.fileBytes)}.`;
  if (text.length <= limits.yamlTokens) return undefined;
  let count = 0;
  for (const token of new Lexer().lex(text)) {
    if (token !== CST.SCALAR && !/^[\s#]/.test(token)) count++;
    if (count > limits.yamlTokens)
      return `The file has more than the limit of ${formatCount(limits.yamlTokens)} values and marks.`;
  }
  return undefined;
}

/** What keeps a parsed document from being read, in words for someone who does not know YAML's grammar. */
export function syntaxFaults(document: Document, text: string, lineCounter: LineCounter): Fault[] {
  for (const { pattern, message } of leftovers) {
    const offset = text.search(pattern);
    if (offset !== -1) return [{ offset, message }];
  }

  const [first] = document.errors;
  if (!first) return structureFaults(document, lineCounter);

  // The parser's later errors mostly follow from its first.
  const tabs = document.errors.filter((error) => error.code === 'TAB_AS_INDENT');
  return (tabs.length > 0 ? tabs : [first]).map((error) => explain(error, text));
}

export function faultAt({ range }: Node, message: string): Fault {
  return { offset: range?.[0] ?? 0, message };
}

function explain({ code, pos, message }: YAMLError, text: string): Fault {
  const offset = Math.min(pos[0], text.trimEnd().length);
  return { offset, message: plainWords[code] ?? `This is not valid YAML: ${message}.` };
}

function structureFaults(document: Document, lineCounter: LineCounter): Fault[] {
  const faults: Fault[] = [];
  visit(document, (_key, node, ancestors) => {
    if (ancestors.length > deepestYaml) {
      faults.push({ offset: 0, message: tooDeep });
      return visit.BREAK;
    }
    if (isMap(node)) faults.push(...keyFaults(node, lineCounter));
    return undefined;
  });
  return faults;
}

function keyFaults(map: YAMLMap, lineCounter: LineCounter): Fault[] {
  if (map.items.length > limits.keysInGroup) {
    return [faultAt(map, `This group has more than the limit of ${limits.keysInGroup} keys.`)];
  }
  const firstLines = new Map<unknown, number>();
  const faults: Fault[] = [];
  for (const { key } of map.items) {
    if (!isScalar(key)) continue;
    const offset = key.range?.[0] ?? 0;
    const first = firstLines.get(key.value);
    if (first === undefined) firstLines.set(key.value, lineCounter.linePos(offset).line);
    else
      faults.push({
        offset,
        message: `Duplicate key ${quote(key.value)}, first given on line ${first}. Keep one.`,
      });
  }
  return faults;
}
