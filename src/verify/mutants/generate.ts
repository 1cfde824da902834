import { extname, join } from 'node:path';
import type { Language, Node } from '@vscode/tree-sitter-wasm';
import { packageRoot } from '../../core/paths.ts';

/** One small change to a file, which a good test would notice. */
export interface Mutation {
  /** From 1. */
  line: number;
  start: number;
  end: number;
  replacement: string;
  /** Mutations of a lower rank say more about the tests. */
  rank: number;
}

type Replacement = [node: Node, text: string];

const grammarByExtension: Record<string, string> = {
  ...Object.fromEntries(['.js', '.mjs', '.cjs', '.jsx'].map((name) => [name, 'javascript'])),
  ...Object.fromEntries(['.ts', '.mts', '.cts'].map((name) => [name, 'typescript'])),
  '.tsx': 'tsx',
  '.py': 'python',
  '.go': 'go',
  '.rs': 'rust',
  '.java': 'java',
};

/** Comparisons are negated and not moved by one, which would too often leave the behaviour as it is. */
const operatorSwaps = new Map(
  [
    ['+', '-'],
    ['*', '/'],
    ['+=', '-='],
    ['*=', '/='],
    ['++', '--'],
    ['<<', '>>'],
    ['<', '>='],
    ['>', '<='],
    ['==', '!='],
    ['===', '!=='],
    ['&&', '||'],
    ['and', 'or'],
    ['in', 'not in'],
    ['is', 'is not'],
  ].flatMap(
    ([one = '', other = '']) =>
      [
        [one, other],
        [other, one],
      ] as [string, string][],
  ),
)
  .set('%', '*')
  .set('//', '*')
  .set('**', '*');
const booleanSwaps: Record<string, string> = {
  true: 'false',
  false: 'true',
  True: 'False',
  False: 'True',
};

const operation =
  /^(binary|update|assignment|augmented_assignment|compound_assignment)(_expr|_expression)?$|^(binary|boolean|comparison)_operator$|^(assignment|inc|dec)_statement$/;
const booleanLiteral = /^(true|false)$/;
const wholeNumber = /^(number|integer|(int|integer|decimal_integer)_literal)$/;
const stringLiteral = /^(string|(interpreted_)?string_literal)$/;
const call = /^(call|call_expression|method_invocation|macro_invocation)$/;
/** Code whose change no test could or should notice. */
const unobservable =
  /comment|^import|^(use_declaration|package_clause|attribute_item|decorator|assert_statement|jsx_attribute)$|annotation$|^(type|literal_type|type_alias_declaration|interface_declaration|type_arguments|ambient_declaration)$/;
const logging =
  /^((this|self)\.)?_?(console\.(debug|info|warn|error|trace)|log(ger|ging)?[.:]|LOG|slog\.|tracing::|warnings\.|(debug|trace|info|warn|dbg|debug_assert\w*)!|debug\(|require\(|import\()/;
/** The wording of an error is seldom what a test should hold. */
const errorReport =
  /^(throw |raise |new \w*(Error|Exception)\b|errors\.New|fmt\.Errorf|panic|bail!|anyhow!)/;
const goErrorMethod = /^func \([^)]*\) Error\(\) string/;
/** A release's number, or what a Python module says of itself. */
const metadata =
  /^(__(all|version\w*|author\w*|email|license|copyright|url|title|description)__\s*[:+=]|[\w.]*version\b[^=\n]*=\s*["']v?\d+\.\d+\.\d)/i;
const binding = /^((augmented_)?assignment(_expression)?|variable_declarator|(const|var)_spec)$/;

const languages = new Map<string, Promise<Language>>();
let parserReady: Promise<typeof import('@vscode/tree-sitter-wasm')> | undefined;

export function canMutate(path: string): boolean {
  return extname(path) in grammarByExtension && !path.endsWith('.d.ts');
}

/**
 * Returns the most telling mutation of each of these lines that has one, or the `others` that change a value. Those
 * that drop a call or a result are not among them, since the loosest assertion notices that.
 */
export async function findMutations(
  path: string,
  text: string,
  lines: Set<number>,
  which: 'best' | 'others' = 'best',
): Promise<Mutation[]> {
  const grammar = grammarByExtension[extname(path)] as string;
  const { Parser, Language } = await (parserReady ??= loadParser());
  if (!languages.has(grammar))
    languages.set(grammar, Language.load(locate(`tree-sitter-${grammar}.wasm`)));
  const parser = new Parser().setLanguage(await (languages.get(grammar) as Promise<Language>));
  const tree = parser.parse(text);

  const [first, last] = [Math.min(...lines), Math.max(...lines)];
  const all: Mutation[] = [];
  const waiting = tree ? [tree.rootNode] : [];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node.endPosition.row + 1 < first || node.startPosition.row + 1 > last || isIgnored(node))
      continue;
    waiting.push(...node.children.filter((child) => child !== null).reverse());
    for (const [rank, mutate] of mutators.entries()) {
      const [target, replacement = ''] = mutate(node, grammar) ?? [];
      const line = (target?.startPosition.row ?? -1) + 1;
      if (target && lines.has(line))
        all.push({ line, start: target.startIndex, end: target.endIndex, replacement, rank });
    }
  }
  tree?.delete();
  parser.delete();
  all.sort((a, b) => a.line - b.line || a.rank - b.rank);
  return all.filter(({ line, rank }, index) =>
    line === all[index - 1]?.line
      ? which === 'others' && rank < mutators.indexOf(removeCall)
      : which === 'best',
  );
}

const mutators: ((node: Node, grammar: string) => Replacement | undefined)[] = [
  swapOperator,
  negateCondition,
  (node) =>
    booleanLiteral.test(node.type) ? [node, booleanSwaps[node.text] ?? 'false'] : undefined,
  (node) =>
    node.isNamed && wholeNumber.test(node.type) && /^[1-9]\d{0,8}$|^0$/.test(node.text)
      ? [node, String(Number(node.text) + 1)]
      : undefined,
  changeString,
  removeCall,
  dropReturnValue,
];

function swapOperator(node: Node): Replacement | undefined {
  if (!operation.test(node.type)) return undefined;
  const operator = node.children.find(
    (child) => child && !child.isNamed && operatorSwaps.has(child.type),
  );
  // Subtracting a text does not compile, or fails in a way that any test would notice.
  if (!operator || (/^[+%*]/.test(operator.type) && joinsText(node))) return undefined;
  return [operator, operatorSwaps.get(operator.type) as string];
}

/** Looks through the whole chain, since in `a + b + '.' + c` only one sum has the text as its operand. */
function joinsText(node: Node): boolean {
  const isSum = (each: Node | null): each is Node =>
    each !== null && operation.test(each.type) && each.children.some((part) => part?.type === '+');
  const holdsText = (each: Node): boolean =>
    each.namedChildren.some(
      (child) => /string/.test(child?.type ?? '') || (isSum(child) && holdsText(child)),
    );
  return holdsText(node) || (isSum(node) && isSum(node.parent) && joinsText(node.parent));
}

function negateCondition(node: Node, grammar: string): Replacement | undefined {
  const condition = /^(if_|elif_|ternary_)/.test(node.type) && node.childForFieldName('condition');
  if (!condition || /^let_/.test(condition.type)) return undefined;
  if (grammar === 'python') return [condition, `not (${condition.text})`];
  const isWrapped = condition.type === 'parenthesized_expression';
  return [condition, isWrapped ? `(!${condition.text})` : `!(${condition.text})`];
}

function changeString(node: Node): Replacement | undefined {
  const isText = node.isNamed && stringLiteral.test(node.type) && /^(["']).*\1$/.test(node.text);
  // A string that stands alone is a docstring or a directive, and one after `from` names a module.
  if (
    !isText ||
    /^(expression|export)_statement$/.test(node.parent?.type ?? '') ||
    /^("""|''')/.test(node.text) ||
    isInGoErrorMethod(node)
  )
    return undefined;
  return [node, `${node.text.charAt(0)}X${node.text.slice(1)}`];
}

function isInGoErrorMethod({ parent }: Node): boolean {
  if (!parent) return false;
  return parent.type === 'method_declaration'
    ? goErrorMethod.test(parent.text)
    : isInGoErrorMethod(parent);
}

function removeCall(node: Node, grammar: string): Replacement | undefined {
  const inner = node.type === 'expression_statement' ? node.firstNamedChild : null;
  if (!inner || !call.test(inner.type) || isIgnored(inner)) return undefined;
  return [node, grammar === 'python' ? 'pass' : ';'];
}

/** In a language that checks types, such a mutant would not compile. */
function dropReturnValue(node: Node, grammar: string): Replacement | undefined {
  const nothing = {
    python: 'None',
    javascript: 'undefined',
    typescript: 'undefined as never',
    tsx: 'undefined as never',
  }[grammar];
  const value =
    node.type === 'return_statement'
      ? node.firstNamedChild
      : node.type === 'arrow_function'
        ? node.childForFieldName('body')
        : null;
  return nothing && value && !/^(none|null|undefined|statement_block|comment)$/.test(value.type)
    ? [value, nothing]
    : undefined;
}

function isIgnored(node: Node): boolean {
  if (unobservable.test(node.type) || (binding.test(node.type) && metadata.test(node.text)))
    return true;
  const isRustTest =
    /^(mod|function)_item$/.test(node.type) &&
    /^#\[(cfg\(test\)|(\w+::)*test)\]/.test(node.previousNamedSibling?.text ?? '');
  const isStatement =
    call.test(node.type) ||
    /^(throw|raise)_statement$|^(new|object_creation)_expression$/.test(node.type);
  const isMainGuard =
    node.type === 'if_statement' && /^if (__name__|(\w+\.)?TYPE_CHECKING)\b/.test(node.text);
  return (
    isRustTest ||
    isMainGuard ||
    (isStatement && (logging.test(node.text) || errorReport.test(node.text)))
  );
}

async function loadParser(): Promise<typeof import('@vscode/tree-sitter-wasm')> {
  const { default: treeSitter } = await import('@vscode/tree-sitter-wasm');
  await treeSitter.Parser.init({ locateFile: locate });
  return treeSitter;
}

/** The build copies the parser and its grammars there. */
function locate(file: string): string {
  return join(packageRoot, 'dist', 'grammars', file);
}
