import { type JSX, useState } from 'react';
import { limits } from '../../../../pipeline/limits.ts';
import { findName } from '../../../../pipeline/names.ts';
import { verdicts } from '../../../../pipeline/stage-info.ts';
import type { Group, Path } from '../../editing/blocks.ts';
import { useEditor } from '../state/use-editor.ts';

export function LoopSettings({ loop, path }: { loop: Group; path: Path }): JSX.Element {
  const { set } = useEditor();
  // While one number is being replaced by another, the field is blank and the file keeps the old one.
  const [isBlank, setBlank] = useState(false);
  const until = findName(String(loop.body.until), verdicts) ?? '';

  return (
    <div className="loop-settings">
      <label htmlFor="loop-max">max</label>
      <input
        id="loop-max"
        type="number"
        min={1}
        max={limits.loopMax}
        value={isBlank ? '' : String(loop.body.max ?? '')}
        onChange={({ target }) => {
          setBlank(target.value === '');
          if (target.value !== '') set(path, 'max', target.valueAsNumber);
        }}
        onBlur={() => setBlank(false)}
      />
      <span className="hint">rounds, or</span>
      <label htmlFor="loop-until">until</label>
      <select
        id="loop-until"
        value={until}
        onChange={({ target }) => set(path, 'until', target.value)}
      >
        {until === '' && (
          <option value="" disabled>
            Choose a verdict
          </option>
        )}
        {verdicts.map((verdict) => (
          <option key={verdict}>{verdict}</option>
        ))}
      </select>
    </div>
  );
}
