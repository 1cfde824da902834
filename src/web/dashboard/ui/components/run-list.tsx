import { FolderGit2, GitMerge, Search, SearchX, Sparkles } from 'lucide-react';
import { type JSX, memo, useMemo, useRef, useState } from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import { Link } from 'wouter';
import { formatCost } from '../../../../core/figures.ts';
import { formatCount, getFirstLine } from '../../../../core/text.ts';
import type { RunRow } from '../../api.ts';
import { useKeys, useNow, useTitle } from '../state/hooks.ts';
import { useAction, useRuns } from '../state/server.ts';
import {
  canMerge,
  formatAge,
  getFolderName,
  getGroup,
  getStanding,
  type Group,
  groups,
  type Tone,
} from '../state/standing.ts';
import { Empty, Message, Pending, Score, StandingPill } from './parts.tsx';

type Item = { group: Group; count: number } | { run: RunRow; isFirst: boolean; isLast: boolean };

const groupTones: Record<Group, Tone> = {
  'Needs you': 'caution',
  'Ready to merge': 'good',
  'In progress': 'busy',
  Finished: 'muted',
};

export function RunList({ onNew }: { onNew(): void }): JSX.Element {
  const { data: runs, error } = useRuns();
  const [search, setSearch] = useState('');
  const now = useNow(10_000);
  const items = useMemo(() => listItems(runs ?? [], search, now), [runs, search, now]);
  const waiting = runs?.filter((run) => getGroup(run, now) === 'Needs you').length;
  const list = useRef<VirtuosoHandle>(null);
  const searchBox = useRef<HTMLInputElement>(null);
  useTitle(waiting ? `(${waiting}) Runs` : 'Runs');

  function moveFocus(step: 1 | -1): void {
    const from = document.activeElement?.closest<HTMLElement>('[data-index]')?.dataset.index ?? 0;
    let index = Number(from) + step;
    if (items[index] && 'group' in (items[index] as Item)) index += step;
    if (!items[index]) return;
    const focus = (): void =>
      document.querySelector<HTMLElement>(`[data-index="${index}"] a`)?.focus();
    focus();
    list.current?.scrollIntoView({ index, done: focus });
  }
  const [down, up] = [() => moveFocus(1), () => moveFocus(-1)];
  useKeys({ '/': () => searchBox.current?.focus(), j: down, k: up, ArrowDown: down, ArrowUp: up });

  if (!runs) return <Pending error={error} />;
  if (runs.length === 0) return <Welcome onNew={onNew} />;
  return (
    <main className="run-list">
      {error && (
        <p className="error offline" role="alert">
          <Message text={error.message} />
        </p>
      )}
      <header>
        <h1>Runs</h1>
        <label className="search">
          <Search />
          <input
            ref={searchBox}
            type="search"
            aria-label="Search the runs"
            placeholder="Search"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
            onKeyDown={({ key }) => (key === 'ArrowDown' || key === 'Enter') && down()}
          />
          <kbd className="wide-only">/</kbd>
        </label>
      </header>
      {items.length === 0 && <Empty icon={SearchX} title="No run matches" />}
      <Virtuoso
        ref={list}
        useWindowScroll
        data={items}
        increaseViewportBy={300}
        defaultItemHeight={62}
        computeItemKey={(_, item) => ('run' in item ? item.run.id : ` ${item.group}`)}
        itemContent={(_, item) =>
          'run' in item ? <Row {...item} now={now} /> : <GroupHeading {...item} />
        }
      />
    </main>
  );
}

function listItems(runs: RunRow[], search: string, now: number): Item[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = runs.filter((run) => {
    const text = [run.id, run.title, run.repo, run.outcome, getStanding(run).label].join(' ');
    return words.every((word) => text.toLowerCase().includes(word));
  });
  return groups.flatMap((group): Item[] => {
    const members = found.filter((run) => getGroup(run, now) === group);
    const rows = members.map((run, index) => ({
      run,
      isFirst: index === 0,
      isLast: index === members.length - 1,
    }));
    return rows.length > 0 ? [{ group, count: rows.length }, ...rows] : [];
  });
}

function GroupHeading({ group, count }: { group: Group; count: number }): JSX.Element {
  return (
    <div className="group-heading" data-tone={groupTones[group]}>
      <h2>
        {group} <span className="count">{formatCount(count)}</span>
      </h2>
      <span aria-hidden>Tests</span>
      <span aria-hidden>Cost</span>
      <span aria-hidden>Started</span>
    </div>
  );
}

const Row = memo(function Row(props: Extract<Item, { run: RunRow }> & { now: number }) {
  const { run, isFirst, isLast, now } = props;
  const startedAt = new Date(run.startedAt);
  const refusal = run.warnings.find((warning) => warning.startsWith('Not merged.'));
  const cause = run.outcome === 'cancelled' ? undefined : (run.pause?.message ?? run.reasons[0]);
  return (
    <article className="run-row" data-first={isFirst} data-last={isLast} aria-label={run.title}>
      <StandingPill run={run} />
      <div className="what">
        <Link href={`/runs/${run.id}`}>{run.title}</Link>
        <p>
          <span className="repo" title={run.repo}>
            <FolderGit2 />
            {getFolderName(run.repo)}
          </span>
          <span className="summary" data-tone={refusal && 'bad'}>
            <Message text={getFirstLine(refusal ?? cause ?? getStanding(run).summary, 200)} />
          </span>
        </p>
      </div>
      {canMerge(run) && <MergeButton run={run} />}
      <span className="figure">
        <Score tests={run.tests} />
      </span>
      <span className="figure">{formatCost(run.usage)}</span>
      <time className="figure" dateTime={run.startedAt} title={startedAt.toLocaleString()}>
        {formatAge(now - startedAt.getTime())}
      </time>
    </article>
  );
});

function MergeButton({ run }: { run: RunRow }): JSX.Element {
  const { mutate, isPending } = useAction(run.id);
  return (
    <button
      className="button"
      disabled={isPending}
      aria-busy={isPending}
      // By the second half of a double click, another run may have moved to this place.
      onClick={({ detail }) => detail < 2 && mutate({ kind: 'merge' })}
    >
      <GitMerge />
      Merge
    </button>
  );
}

function Welcome({ onNew }: { onNew(): void }): JSX.Element {
  const { mutate, isPending } = useAction();
  return (
    <main className="welcome">
      <Empty icon={Sparkles} title="No runs yet">
        <p>
          Say what you want, and a team of agents turns it into a tested branch. The demo replays a
          recorded run, and needs no key.
        </p>
        <div className="buttons">
          <button className="button primary" onClick={onNew}>
            Start your first run
          </button>
          <button
            className="button"
            disabled={isPending}
            aria-busy={isPending}
            onClick={() => mutate('demo')}
          >
            Watch the demo
          </button>
        </div>
      </Empty>
    </main>
  );
}
