import type { JSX } from 'react';
import { formatCount, pluralize } from '../../../../core/text.ts';
import type { Problem } from '../../../../pipeline/problem.ts';
import { blockPathOf, headlineOf } from '../state/analysis.ts';
import { useEditor } from '../state/use-editor.ts';
import { Icon } from './icon.tsx';
import { KeyHelp } from './key-help.tsx';
import { YamlView } from './yaml-view.tsx';

/** The verdict on the pipeline, and the file as Save would write it. */
export function Inspector({ text }: { text: string }): JSX.Element {
  const { blank, problems, warnings, runs } = useEditor();
  const shown = blank ? [] : problems;

  return (
    <aside className="inspector" aria-label="Checks and YAML">
      <section className="checks">
        <div aria-live="polite">
          <Standing isValid={runs !== undefined} problemCount={shown.length} />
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
        <ul className="remarks">
          {shown.map((problem, index) => (
            <Remark key={index} remark={problem} kind="problem" />
          ))}
          {warnings.map((warning, index) => (
            <Remark key={index} remark={warning} kind="warning" />
          ))}
        </ul>
      </section>
      <YamlView text={text} faultyLines={new Set(shown.map((problem) => problem.line))} />
      <KeyHelp />
    </aside>
  );
}

function Standing({
  isValid,
  problemCount,
}: {
  isValid: boolean;
  problemCount: number;
}): JSX.Element {
  if (isValid)
    return (
      <h2 className="valid">
        <Icon name="valid" /> Valid pipeline
      </h2>
    );
  if (problemCount === 0) return <h2>No stages yet</h2>;
  return (
    <h2 className="invalid">
      <Icon name="unknown" /> {pluralize(problemCount, 'problem')}
    </h2>
  );
}

function Remark({ remark, kind }: { remark: Problem; kind: 'problem' | 'warning' }): JSX.Element {
  const { show } = useEditor();
  return (
    <li>
      <button className={kind} onClick={() => show(blockPathOf(remark.path))}>
        <strong>Line {remark.line}</strong> {headlineOf(remark)}
      </button>
    </li>
  );
}
