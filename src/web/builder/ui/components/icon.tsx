import { type JSX, memo } from 'react';

/** SVG paths on a 24 by 24 grid. */
const outlines = {
  input: 'M7 3h7l5 5v11a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM14 3v5h5M9 13h6M9 17h4',
  review:
    'M2.5 12C5 7.5 8.2 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.7 6.5-9.5 6.5s-7-2-9.5-6.5zM12 9.3a2.7 2.7 0 1 0 .01 0z',
  engineering: 'M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14',
  qa: 'M9 3h6M10 3v6l-5.2 9a2 2 0 0 0 1.7 3h11a2 2 0 0 0 1.7-3L14 9V3M7 15h10',
  infrastructure: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9',
  loop: 'M4 11V10a4 4 0 0 1 4-4h11M16 3l3 3-3 3M20 13v1a4 4 0 0 1-4 4H5M8 21l-3-3 3-3',
  parallel: 'M8 4v15M5 16l3 3 3-3M16 4v15M13 16l3 3 3-3',
  unknown: 'M12 4l9 16H3zM12 10v4.5M12 17.3v.01',
  valid: 'M12 3a9 9 0 1 0 .01 0zM8 12.3l2.8 2.7L16 9.5',
  up: 'M12 19V5M6 11l6-6 6 6',
  down: 'M12 5v14M6 13l6 6 6-6',
  duplicate:
    'M10 8h9a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1V9a1 1 0 0 1 1-1zM4 15V6a2 2 0 0 1 2-2h9',
  remove: 'M6 6l12 12M18 6L6 18',
  undo: 'M8 5L4 9l4 4M4 9h11a5 5 0 0 1 0 10h-4',
  redo: 'M16 5l4 4-4 4M20 9H9a5 5 0 0 0 0 10h4',
  search: 'M11 4.5a6.5 6.5 0 1 0 .01 0zM16 16l4.5 4.5',
  add: 'M12 5v14M5 12h14',
};

export type IconName = keyof typeof outlines;

export const Icon = memo(function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden>
      <path d={outlines[name]} />
    </svg>
  );
});
