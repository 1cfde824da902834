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
import { createFileProblem, type Diagnostics, type Problem, type YamlPath } from './problem.ts';
import {
  type AliasTargets,
  findSizeError,
  findSyntaxErrors,
  resolveAliases,
  type YamlError,
} from './yaml-errors.ts';

/**
 * Reports problems and warnings about one file's values. Each points at the value, or at its key.
 */
export interface Reporter {
  problem(path: YamlPath, message: string, at?: 'key'): void;
  warning(path: YamlPath, message: string, at?: 'key'): void;
}

/** A reporter that drops everything, for errors that do not matter or are already reported. */
export const silentReporter: Reporter = { problem() {}, warning() {} };

export interface YamlSource {
  data: unknown;
  /** Top-level keys that define an anchor or start with `x-`. They are not reported as unknown. */
  anchorKeys: string[];
  reportTo(diagnostics: Diagnostics): Reporter;
}

/**
 * Parses YAML and keeps each value's position. On a syntax error, reports it and returns undefined.
 */
export function parseYaml(
  rawText: string,
  file: string,
  diagnostics: Diagnostics,
): YamlSource | undefined {
  const sizeError = findSizeError(rawText);
  if (sizeError) {
    diagnostics.problems.push(createFileProblem(file, sizeError));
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
  const toProblem = ({ offset, message }: YamlError, path: YamlPath): Problem => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col, message, path };
  };
  const reportErrors = (syntaxErrors: YamlError[]): undefined => {
    diagnostics.problems.push(...syntaxErrors.map((error) => toProblem(error, [])));
  };

  const syntaxErrors = findSyntaxErrors(document, text, lineCounter);
  if (syntaxErrors.length > 0) return reportErrors(syntaxErrors);
  const { targets, error } = resolveAliases(document);
  if (error) return reportErrors([error]);

  keepNumbersAsTyped(document);
  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: -1 });
  } catch {
    return reportErrors([
      {
        offset: Math.max(0, text.indexOf('<<')),
        message: "A '<<' needs a group of keys to merge, as in '<<: *defaults'.",
      },
    ]);
  }

  const addTo =
    (list: Problem[]): Reporter['problem'] =>
    (path, message, at) => {
      list.push(toProblem({ offset: findOffset(document, targets, path, at), message }, path));
    };
  return {
    data,
    anchorKeys: listAnchorKeys(document),
    reportTo: ({ problems, warnings }) => ({ problem: addTo(problems), warning: addTo(warnings) }),
  };
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
  );
}

/**
 * Keeps numbers such as `1.10` and `007` as text, since they may be names. Numeric settings accept
 * text too.
 */
function keepNumbersAsTyped(document: Document): void {
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'number' && String(node.value) !== node.source)
        node.value = node.source;
    },
  });
}

/** Finds where the value at `path` starts or, if it is missing, where its nearest parent does. */
function findOffset(document: Document, targets: AliasTargets, path: YamlPath, at?: 'key'): number {
  let node: unknown = document.contents;
  let offset = getStart(node) ?? 0;
  for (const segment of path) {
    const parent = isAlias(node) ? targets.get(node) : node;
    if (isSeq(parent)) {
      node = parent.items[Number(segment)];
      offset = getStart(node) ?? offset;
      continue;
    }
    const pair = isMap(parent)
      ? parent.items.find(({ key }) => String(key) === segment)
      : undefined;
    if (!pair) return offset;
    node = pair.value;
    const pointAtValue = at !== 'key' && isScalar(node) && node.value !== null;
    offset = getStart(pointAtValue ? node : pair.key) ?? offset;
  }
  return offset;
}

function getStart(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}

function listAnchorKeys({ contents }: Document): string[] {
  if (!isMap(contents)) return [];
  return contents.items
    .filter(({ key, value }) => String(key).startsWith('x-') || hasAnchor(value))
    .map(({ key }) => String(key));
}

function hasAnchor(value: unknown): boolean {
  let found = false;
  visit(isNode(value) ? value : null, {
    Value(_key, node) {
      found ||= node.anchor !== undefined;
    },
  });
  return found;
}
