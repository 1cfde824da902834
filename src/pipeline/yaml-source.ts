import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import { type Diagnostics, type Problem, wholeFileProblem, type YamlPath } from './problem.ts';
import { type AliasTargets, followAliases } from './yaml-aliases.ts';
import { type Fault, sizeFault, syntaxFaults } from './yaml-faults.ts';

/** Where remarks about the values of one file go. They point at the value, or at its key. */
export interface Reporter {
  problem(path: YamlPath, message: string, at?: 'key'): void;
  warning(path: YamlPath, message: string, at?: 'key'): void;
}

/** For a reading whose faults are of no interest, or have been reported already. */
export const noReport: Reporter = { problem() {}, warning() {} };

export interface YamlSource {
  data: unknown;
  /** Top-level keys that define an anchor or start with `x-`, and so have a use though troupe does not know them. */
  anchorKeys: string[];
  reportTo(diagnostics: Diagnostics): Reporter;
}

/** Parses YAML and keeps track of where each value stands. With faulty syntax it reports that, and gives nothing. */
export function parseYaml(
  rawText: string,
  file: string,
  diagnostics: Diagnostics,
): YamlSource | undefined {
  const excess = sizeFault(rawText);
  if (excess) {
    diagnostics.problems.push(wholeFileProblem(file, excess));
    return undefined;
  }
  const text = rawText
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/\n---\s*$/, '\n');
  const lineCounter = new LineCounter();
  // The library's own search for duplicate keys takes quadratic time.
  const document = parseDocument(text, {
    lineCounter,
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  });
  const place = ({ offset, message }: Fault, path: YamlPath): Problem => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col, message, path };
  };
  const refuse = (faults: Fault[]): undefined => {
    diagnostics.problems.push(...faults.map((fault) => place(fault, [])));
  };

  const faults = syntaxFaults(document, text, lineCounter);
  if (faults.length > 0) return refuse(faults);
  const { targets, fault } = followAliases(document);
  if (fault) return refuse([fault]);

  keepNumbersAsTyped(document);
  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: -1 });
  } catch {
    return refuse([
      {
        offset: Math.max(0, text.indexOf('<<')),
        message: "A '<<' needs a group of keys to merge, as in '<<: *defaults'.",
      },
    ]);
  }

  const addTo =
    (list: Problem[]): Reporter['problem'] =>
    (path, message, at) => {
      list.push(place({ offset: offsetOf(document, targets, path, at), message }, path));
    };
  return {
    data,
    anchorKeys: anchorKeysOf(document),
    reportTo: ({ problems, warnings }) => ({ problem: addTo(problems), warning: addTo(warnings) }),
  };
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
  );
}

/** `1.10` and `007` may be names, so they stay text. Whoever wants a number takes a quoted one anyway. */
function keepNumbersAsTyped(document: Document): void {
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'number' && String(node.value) !== node.source)
        node.value = node.source;
    },
  });
}

/** Where the value at `path` starts or, if it is not written out, the nearest thing that holds it. */
function offsetOf(document: Document, targets: AliasTargets, path: YamlPath, at?: 'key'): number {
  let node: unknown = document.contents;
  let offset = startOf(node) ?? 0;
  for (const segment of path) {
    const parent = isAlias(node) ? targets.get(node) : node;
    if (isSeq(parent)) {
      node = parent.items[Number(segment)];
      offset = startOf(node) ?? offset;
      continue;
    }
    const pair = isMap(parent)
      ? parent.items.find(({ key }) => String(key) === segment)
      : undefined;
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
  return contents.items
    .filter(({ key, value }) => String(key).startsWith('x-') || definesAnchor(value))
    .map(({ key }) => String(key));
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
