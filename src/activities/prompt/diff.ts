import { roleOf } from '../../runners/index.ts';
import { clipped, fenced } from '../../text.ts';
import type { Scope } from '../scope.ts';
import type { Briefing } from './compose.ts';
import { isGenerated } from './files.ts';

const mostFilesDiffed = 300;

/** The whole change and, for a reviewer who has seen it before, what has changed since. */
export async function describeChange(
  scope: Scope,
  briefing: Briefing,
  room: number,
): Promise<string> {
  const { state, task } = briefing;
  const reviewed = task.followsUp ? state.reviews[task.followsUp]?.judged : undefined;
  const whole = `# The change\n${await diffSince(scope, briefing, state.base, room * (reviewed ? 0.4 : 0.6))}`;
  return reviewed
    ? `${whole}\n\n# What has changed since your review\n${await diffSince(scope, briefing, reviewed, room * 0.2)}`
    : whole;
}

/** The product first, then as much of the tests as fits. */
async function diffSince(
  { store }: Scope,
  { state }: Briefing,
  from: string,
  room: number,
): Promise<string> {
  const paths = (await store.changes(from, state.commit)).map((change) => change.path);
  if (paths.length === 0) return 'Nothing.';
  const readable = paths.filter((path) => !isGenerated(path));
  const isProduct = (path: string): boolean => roleOf(path, state.tests.suites) === 'code';
  const [product = '', tests = ''] = await Promise.all(
    [readable.filter(isProduct), readable.filter((path) => !isProduct(path))].map((group) =>
      group.length > 0 ? store.diff(from, state.commit, group.slice(0, mostFilesDiffed)) : '',
    ),
  );

  const shown = [clipped(product, room), clipped(tests, Math.max(room - product.length, room / 10))]
    .filter(Boolean)
    .join('\n');
  const isWhole =
    readable.length === paths.length &&
    paths.length <= mostFilesDiffed &&
    product.length + tests.length <= room;
  const notice = isWhole
    ? ''
    : `\nNot all of it is shown; read what you need. The changed files: ${clipped(paths.join(', '), 4000)}`;
  return fenced(shown, 'diff') + notice;
}
