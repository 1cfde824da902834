import { type JSX, memo, useEffect, useRef } from 'react';
import { formatCount, pluralize } from '../../../../core/text.ts';
import type { Problem } from '../../../../pipeline/problem.ts';
import { splitLines } from '../../editing/syntax.ts';
import { getHeadline, toBlockPath } from '../state/analysis.ts';
import { useEditor } from '../state/use-editor.ts';
import { useStableKeys } from '../state/use-stable-keys.ts';
import { Icon } from './icon.tsx';

/** The pipeline's problems, and the file as Save would write it. */
export function Inspector({ text }: { text: string }): JSX.Element {
  const { blank, problems, warnings, runs, project } = useEditor();
  const { otherProblems } = project;
  const shown = blank ? [] : problems;

  return (
    <aside className="inspector" aria-label="Checks and YAML">
      <section className="checks">
        <div aria-live="polite">
          <ValidityHeading
            isValid={runs !== undefined && otherProblems.length === 0}
            problemCount={shown.length + otherProblems.length}
            warningCount={warnings.length}
          />
        </div>
        {runs && (
          <p className="runs">
            <span>
              <strong>{formatCount(runs.least)}</strong> stage runs at least
            </span>{' '}
            <span>
              <strong>{formatCount(runs.most)}</strong> stage runs at most
            </span>
          </p>
        )}
        <ul className="problems">
          {shown.map((problem, index) => (
            <ProblemItem key={index} problem={problem} kind="problem" />
          ))}
          {otherProblems.map((problem) => (
            <li key={problem} className="error">
              {problem}
            </li>
          ))}
          {warnings.map((warning, index) => (
            <ProblemItem key={index} problem={warning} kind="warning" />
          ))}
        </ul>
      </section>
      <YamlView text={text} errorLines={new Set(shown.map((problem) => problem.line))} />
      <KeyHelp />
    </aside>
  );
}

function ValidityHeading({
  isValid,
  problemCount,
  warningCount,
}: {
  isValid: boolean;
  problemCount: number;
  warningCount: number;
}): JSX.Element {
  if (isValid)
    return (
      <h2 className="valid">
        <Icon name="valid" />{' '}
        {warningCount > 0 ? `Valid, with ${pluralize(warningCount, 'warning')}` : 'Valid pipeline'}
      </h2>
    );
  if (problemCount === 0) return <h2>No stages yet</h2>;
  return (
    <h2 className="invalid">
      <Icon name="unknown" /> {pluralize(problemCount, 'problem')}
    </h2>
  );
}

function ProblemItem({
  problem,
  kind,
}: {
  problem: Problem;
  kind: 'problem' | 'warning';
}): JSX.Element {
  const { show } = useEditor();
  return (
    <li>
      <button className={kind} onClick={() => show(toBlockPath(problem.path))}>
        <strong>Line {problem.line}</strong> {getHeadline(problem)}
      </button>
    </li>
  );
}

function YamlView({ text, errorLines }: { text: string; errorLines: Set<number> }): JSX.Element {
  const lines = splitLines(text.replace(/^\uFEFF/, '').trimEnd());
  const keys = useStableKeys(lines);
  const listing = useRef<HTMLPreElement>(null);
  const [firstError] = errorLines;
  useEffect(() => {
    listing.current?.querySelector('.has-error')?.scrollIntoView({ block: 'nearest' });
  }, [firstError]);
  return (
    <section className="yaml">
      <h2>YAML</h2>
      {text === '' ? (
        <p className="hint">The file is written for you here as you build.</p>
      ) : (
        <pre ref={listing} tabIndex={0} role="region" aria-label="YAML">
          {lines.map((line, index) => (
            <Line key={keys[index]} line={line} hasError={errorLines.has(index + 1)} />
          ))}
        </pre>
      )}
    </section>
  );
}

/** One line of YAML, highlighted from its own text alone: dashes, key, value and comment. */
const Line = memo(function Line({
  line,
  hasError,
}: {
  line: string;
  hasError: boolean;
}): JSX.Element {
  const [, dashes, key, value, comment] =
    /^([\s-]*)([\w-]+:)?(.*?)((?<!\S)#.*)?$/s.exec(line) ?? [];
  return (
    <>
      <span className={hasError ? 'line has-error' : 'line'}>
        {dashes}
        {key && <span className="yaml-key">{key}</span>}
        {value}
        {comment && <span className="yaml-comment">{comment}</span>}
      </span>
      {'\n'}
    </>
  );
});

const keys = [
  ['/', 'Search the palette'],
  ['↑ ↓', 'Go from block to block'],
  ['→ ←', 'To the canvas, to the palette'],
  ['Enter', 'Add a stage, or open a loop'],
  ['Esc', 'Close the open loop'],
  ['Space', 'Pick up, and drop'],
  ['Alt ↑ ↓', 'Move, also in and out of loops'],
  ['Ctrl D', 'Duplicate'],
  ['Delete', 'Remove'],
];

function KeyHelp(): JSX.Element {
  return (
    <details className="key-help">
      <summary>Keyboard</summary>
      {keys.map(([key, does]) => (
        <p key={key}>
          <kbd>{key}</kbd> {does}
        </p>
      ))}
    </details>
  );
}
