import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { formatCount } from '../figures.ts';
import { limits } from './limits.ts';
import { type Diagnostics, type Problem, wholeFileProblem, type YamlPath } from './problem.ts';
import { type Fault, sizeFault, syntaxFaults } from './yaml-faults.ts';

/** Where remarks about the values of one file go. They point at the value, or at its key. */
export interface Reporter {
  problem(path: YamlPath, message: string, at?: 'key'): void;
  warning(path: YamlPath, message: string, at?: 'key'): void;
}

export interface YamlSource {
  data: unknown;
  /** Top-level keys that define an anchor or start with `x-`, and so have a use though troupe does not know them. */
  anchorKeys: string[];
  reportTo(diagnostics: Diagnostics): Reporter;
}

/** Parses YAML and keeps track of where each value stands. With faulty syntax it reports that, and gives nothing. */
export function parseYaml(rawText: string, file: string, diagnostics: Diagnostics): YamlSource | undefined {
  const excess = sizeFault(rawText);
  if (excess) {
    diagnostics.problems.push(wholeFileProblem(file, excess));
    return undefined;
  }
  const text = rawText.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n').replace(/\n---\s*$/, '\n');
  const lineCounter = new LineCounter();
  // The library's own search for duplicate keys takes quadratic time.
  const document = parseDocument(text, { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'error' });
  const place = ({ offset, message }: Fault, path: YamlPath): Problem => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col, message, path };
  };

  const faults = syntaxFaults(document, text, lineCounter);
  diagnostics.problems.push(...faults.map((fault) => place(fault, [])));
  if (faults.length > 0) return undefined;

  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: limits.aliases + 1 });
  } catch {
    const causes = `they make more than the limit of ${formatCount(limits.aliases)} copies, or a '<<' has no keys to merge`;
    diagnostics.problems.push(wholeFileProblem(file, `The aliases cannot be expanded: ${causes}.`));
    return undefined;
  }
  return {
    data,
    anchorKeys: anchorKeysOf(document),
    reportTo: ({ problems, warnings }) => ({
      problem: (path, message, at) => problems.push(place({ offset: offsetOf(document, path, at), message }, path)),
      warning: (path, message, at) => warnings.push(place({ offset: offsetOf(document, path, at), message }, path)),
    }),
  };
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Where the value at `path` starts or, if it is not written out, the nearest thing that holds it. */
function offsetOf(document: Document, path: YamlPath, at?: 'key'): number {
  let node: unknown = document.contents;
  let offset = startOf(node) ?? 0;
  for (const segment of path) {
    const parent = isAlias(node) ? node.resolve(document) : node;
    if (isSeq(parent)) {
      node = parent.items[Number(segment)];
      offset = startOf(node) ?? offset;
      continue;
    }
    const pair = isMap(parent) ? parent.items.find(({ key }) => String(key) === segment) : undefined;
    if (!pair) return offset;
    node = pair.value;
    const pointAtValue = at !== 'key' && isScalar(node) && node.value !== null;
    offset = startOf(pointAtValue ? node : pair.key) ?? offset;
  }
  return offset;
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}

function anchorKeysOf({ contents }: Document): string[] {
  if (!isMap(contents)) return [];
  return contents.items.filter(({ key, value }) => String(key).startsWith('x-') || definesAnchor(value)).map(({ key }) => String(key));
}

function definesAnchor(value: unknown): boolean {
  let found = false;
  visit(isNode(value) ? value : null, {
    Value(_key, node) {
      found ||= node.anchor !== undefined;
    },
  });
  return found;
}
