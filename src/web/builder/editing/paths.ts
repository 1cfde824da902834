import type { Path } from './blocks.ts';

export function parentOf(path: Path): Path {
  return path.slice(0, -1);
}

export function indexOf(path: Path): number {
  return path.at(-1) ?? 0;
}

/** The place just after the block at `path`. */
export function after(path: Path): Path {
  return [...parentOf(path), indexOf(path) + 1];
}

export function isWithin(path: Path, ancestor: Path): boolean {
  return ancestor.every((index, depth) => path[depth] === index);
}

export function isSame(a: Path, b: Path | undefined): boolean {
  return a.length === b?.length && isWithin(a, b);
}

/** Whether putting the block at `from` in front of `to` changes anything, and is possible at all. */
export function isRealMove(from: Path, to: Path): boolean {
  return !isWithin(to, from) && !isSame(to, after(from));
}

/** Where a block ends up: taking it out shifts what came after it. */
export function destinationOf(from: Path, to: Path): Path {
  const depth = from.length - 1;
  const shifts = isWithin(to, parentOf(from)) && (to[depth] ?? -1) > indexOf(from);
  return shifts ? to.with(depth, (to[depth] ?? 0) - 1) : to;
}
