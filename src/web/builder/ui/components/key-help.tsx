import type { JSX } from 'react';

const keys = [
  ['/', 'Search the palette'],
  ['↑ ↓', 'Go from block to block'],
  ['→ ←', 'To the canvas, to the palette'],
  ['Enter', 'Add a stage, or open a loop'],
  ['Esc', 'Close the open loop'],
  ['Space', 'Pick up, and put down'],
  ['Alt ↑ ↓', 'Move, also in and out of loops'],
  ['Ctrl D', 'Duplicate'],
  ['Delete', 'Remove'],
];

export function KeyHelp(): JSX.Element {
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
