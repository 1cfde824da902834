import { type JSX, memo } from 'react';
import { linesOf } from '../../editing/lines.ts';
import { useStableKeys } from '../state/use-stable-keys.ts';

export function YamlView({
  text,
  faultyLines,
}: {
  text: string;
  faultyLines: Set<number>;
}): JSX.Element {
  const lines = linesOf(text.replace(/^\uFEFF/, '').trimEnd());
  const keys = useStableKeys(lines);
  return (
    <section className="yaml">
      <h2>YAML</h2>
      {text === '' ? (
        <p className="hint">The file is written for you here as you build.</p>
      ) : (
        <pre tabIndex={0} role="region" aria-label="YAML">
          {lines.map((line, index) => (
            <Line key={keys[index]} line={line} faulty={faultyLines.has(index + 1)} />
          ))}
        </pre>
      )}
    </section>
  );
}

/** The colours are a guess from the line alone: its dashes, a key, the value and a comment. */
const Line = memo(function Line({ line, faulty }: { line: string; faulty: boolean }): JSX.Element {
  const [, dashes, key, value, comment] =
    /^([\s-]*)([\w-]+:)?(.*?)((?<!\S)#.*)?$/s.exec(line) ?? [];
  return (
    <>
      <span className={faulty ? 'line faulty' : 'line'}>
        {dashes}
        {key && <span className="yaml-key">{key}</span>}
        {value}
        {comment && <span className="yaml-comment">{comment}</span>}
      </span>
      {'\n'}
    </>
  );
});
