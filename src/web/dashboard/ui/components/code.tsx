import { diffWordsWithSpace } from 'diff';
import { common, createLowlight } from 'lowlight';
import { type JSX, type ReactNode, useMemo } from 'react';
import type { DiffLine } from '../state/diff.ts';

// Syntax colour. The highlighter returns a tree and never HTML, so code stays text.

interface Token {
  text: string;
  className?: string;
}

type Tree = ReturnType<typeof lowlight.highlight>;

const lowlight = createLowlight(common);
/** Generated and minified code is shown plain, since colouring it could take seconds. */
const maxLineLength = 2000;
/** Control characters and those that change the direction of text, which could disguise code. */
const hidden = /([^\P{Cc}\t]|[\u202a-\u202e\u2066-\u2069])/u;
const colouredBlocks = new WeakMap<DiffLine[], Token[][]>();

export function CodeBlock({ text, language }: { text: string; language: string }): JSX.Element {
  const lines = useMemo(() => highlight(text.split('\n'), language), [text, language]);
  return (
    <pre className="code" tabIndex={0}>
      {lines.map((tokens, index) => (
        <span key={index} className="code-line">
          <Tokens tokens={tokens} />
          {'\n'}
        </span>
      ))}
    </pre>
  );
}

export function DiffCode({ line }: { line: DiffLine }): JSX.Element {
  const { block, place, file } = line;
  const lines = colouredBlocks.get(block) ?? highlightBlock(block, getLanguage(file.path));
  colouredBlocks.set(block, lines);
  return <Tokens tokens={markChangedWords(lines[place] ?? [], line)} />;
}

/** Marks where a line differs from the one that it replaces, unless that is nearly everywhere. */
function markChangedWords(tokens: Token[], { text, sign, partner }: DiffLine): Token[] {
  if (partner === undefined || text.length + partner.length > maxLineLength) return tokens;
  const [before, after] = sign === '+' ? [partner, text] : [text, partner];
  const isChanged = diffWordsWithSpace(before, after)
    .filter((part) => !(sign === '+' ? part.removed : part.added))
    .flatMap(({ value, added, removed }) => Array<boolean>(value.length).fill(added || removed));
  if (isChanged.filter(Boolean).length > text.trim().length * 0.7) return tokens;

  let offset = 0;
  return tokens.flatMap(({ text: whole, className = '' }) => {
    const parts: Token[] = [];
    for (const character of whole) {
      const name = isChanged[offset] ? `${className} changed` : className;
      const last = parts.at(-1);
      if (last?.className === name) last.text += character;
      else parts.push({ text: character, className: name });
      offset += character.length;
    }
    return parts;
  });
}

/** The highlighter knows languages by their extensions, and Makefiles by their name. */
export function getLanguage(path: string): string {
  return path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
}

function Tokens({ tokens }: { tokens: Token[] }): JSX.Element {
  return (
    <>
      {tokens.map(({ text, className }, index) => (
        <span key={index} className={className}>
          {text.split(hidden).map(revealHidden)}
        </span>
      ))}
    </>
  );
}

function revealHidden(part: string, index: number): ReactNode {
  if (index % 2 === 0) return part;
  const code = part.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return <mark key={index}>U+{code}</mark>;
}

/** Colours the old and the new text apart, since each is valid code only by itself. */
function highlightBlock(block: DiffLine[], language: string): Token[][] {
  const coloured: Token[][] = [];
  for (const otherSide of ['+', '-']) {
    const side = block.filter(({ sign }) => sign !== otherSide);
    const lines = highlight(
      side.map(({ text }) => text),
      language,
    );
    side.forEach(({ place }, index) => (coloured[place] = lines[index] ?? []));
  }
  return coloured;
}

function highlight(lines: string[], language: string): Token[][] {
  if (!lowlight.registered(language) || lines.some((line) => line.length > maxLineLength))
    return lines.map((text) => [{ text }]);
  const coloured: Token[][] = [[]];
  function walk(nodes: Tree['children'], className?: string): void {
    for (const node of nodes) {
      if (node.type === 'element')
        walk(node.children, [node.properties.className].flat().join(' '));
      if (node.type !== 'text') continue;
      node.value.split('\n').forEach((text, index) => {
        if (index > 0) coloured.push([]);
        coloured.at(-1)?.push({ text, className });
      });
    }
  }
  walk(lowlight.highlight(language, lines.join('\n')).children);
  return coloured;
}
