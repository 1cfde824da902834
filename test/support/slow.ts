/** `pnpm test:all` sets this. */
export const runsSlowTests = Boolean(process.env.TROUPE_TEST_SLOW);

/**
 * Marks a test or a table as slow, so that only `pnpm test:all` runs it: `slow(test)(…)`,
 * `slow(test).each(…)`, `slow(describe)(…)`. In a table, `isSlow` can spare a row.
 */
export function slow(block, isSlow = true) {
  return isSlow && !runsSlowTests ? (block.skip ?? block) : block;
}

/** Marks a title, if the condition holds, so that `.ci/run` leaves its tests to `pnpm test:all`. */
export const nameExhaustive = (title, isExhaustive) =>
  isExhaustive ? `${title}, exhaustively` : title;
