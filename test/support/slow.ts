/** `pnpm test` leaves this unset, `.ci/run` sets it to `slow`, and `pnpm test:all` to `all`. */
const level = process.env.TROUPE_TESTS;
export const runsSlowTests = level === 'slow' || level === 'all';

const skip = (block) => block.skip ?? block;

/**
 * Leaves a test or a table out of `pnpm test`: `slow(test)(…)`, `slow(test).each(…)`,
 * `slow(describe)(…)`. In a table, `isSlow` can spare a row.
 */
export function slow(block, isSlow = true) {
  return isSlow && !runsSlowTests ? skip(block) : block;
}

/** Leaves it out of `.ci/run` too, so that only `pnpm test:all` runs it. */
export function exhaustive(block, isExhaustive = true) {
  return isExhaustive && level !== 'all' ? skip(block) : block;
}
