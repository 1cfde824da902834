import { ArrowDown, ArrowUp, Bot, LoaderCircle, X } from 'lucide-react';
import { type JSX, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import type { RunDetail } from '../../api.ts';
import { type FeedItem, listFeedItems } from '../state/feed.ts';
import { useStored } from '../state/hooks.ts';
import { useAction, useActivity } from '../state/server.ts';
import { getStanding } from '../state/standing.ts';
import { FeedEntry } from './feed-entry.tsx';
import { Empty, Pending, TextArea } from './parts.tsx';
import { getStageLabel } from './steps.tsx';

interface ActivityPanelProps {
  run: RunDetail;
  /** The id of the only step to show. */
  step: string | undefined;
  onShowAll(): void;
}

export function ActivityPanel({ run, step, onShowAll }: ActivityPanelProps): JSX.Element {
  const { data, error } = useActivity(run);
  const items = useMemo(
    () => (data ? listFeedItems(data, run.stages, step) : []),
    [data, run.stages, step],
  );
  const name = run.stages.find(({ key }) => key === step)?.name;
  return (
    <div className="activity">
      {name && (
        <div className="panel-bar">
          <span>
            Only <strong>{getStageLabel(run, name)}</strong>
          </span>
          <button className="button quiet" onClick={onShowAll}>
            <X />
            Show all steps
          </button>
        </div>
      )}
      {!data && <Pending error={error} />}
      {data && items.length === 0 && (
        <Empty icon={Bot} title="No agent has begun yet">
          {run.outcome === 'running' && !run.waitingFor && <p>{getStanding(run).summary}</p>}
        </Empty>
      )}
      {data && items.length > 0 && <Feed key={step} run={run} items={items} />}
      {run.isOpen && <TellForm run={run} />}
    </div>
  );
}

function Feed({ run, items }: { run: RunDetail; items: FeedItem[] }): JSX.Element {
  const list = useRef<VirtuosoHandle>(null);
  const [isAtEnd, setIsAtEnd] = useState(true);
  // A draft grows without adding an entry, which the list would not follow by itself.
  const keepAtEnd = useEffectEvent(() => isAtEnd && run.isOpen && goToEnd());
  const goToEnd = (): void => list.current?.scrollTo({ top: Number.MAX_SAFE_INTEGER });
  useEffect(() => void keepAtEnd(), [items]);
  // A run that had ended is read from its start.
  const [isLive] = useState(run.isOpen);
  const [firstShown] = useState(isLive ? items.length - 1 : 0);
  // Kept here, since an entry that scrolls out of sight leaves the page.
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  return (
    <div className="feed">
      <Virtuoso
        ref={list}
        role="log"
        aria-label="What the agents did"
        data={items}
        context={run}
        components={{ Footer: FeedEnd }}
        computeItemKey={(_, item) => item.key}
        initialTopMostItemIndex={{ index: firstShown, align: firstShown > 0 ? 'end' : 'start' }}
        followOutput={isLive || run.isOpen}
        atBottomThreshold={120}
        atBottomStateChange={setIsAtEnd}
        increaseViewportBy={400}
        itemContent={(_, item) => (
          <FeedEntry
            run={run}
            item={item}
            isOpen={toggled[item.key]}
            onToggle={(isOpen) => setToggled({ ...toggled, [item.key]: isOpen })}
          />
        )}
      />
      {!isAtEnd && run.isOpen && (
        <button className="button latest" onClick={goToEnd}>
          <ArrowDown />
          Latest
        </button>
      )}
    </div>
  );
}

function FeedEnd({ context: run }: { context: RunDetail }): JSX.Element {
  const isWorking = run.outcome === 'running' && !run.isInterrupted && !run.waitingFor;
  return (
    <p className="feed-end">
      {isWorking && (
        <>
          <LoaderCircle className="spinning" />
          {getStanding(run).summary}
        </>
      )}
    </p>
  );
}

function TellForm({ run }: { run: RunDetail }): JSX.Element {
  const { mutate, isPending } = useAction(run.id);
  const [text, setText] = useStored(`tell.${run.id}`);
  const latest = run.told.at(-1);
  return (
    <div className="tell">
      {latest && (
        <p className="hint" title={run.told.join('\n\n')}>
          You said: {latest}
        </p>
      )}
      <form
        className="composer"
        onSubmit={(event) => {
          event.preventDefault();
          mutate({ kind: 'tell', text }, { onSuccess: () => setText('') });
        }}
      >
        <TextArea
          id="tell"
          aria-label="Tell the agents"
          placeholder="Tell the agents something"
          rows={1}
          value={text}
          readOnly={isPending}
          onKeyUp={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
          onChange={(event) => setText(event.target.value)}
        />
        <button
          type="submit"
          className="button primary square"
          aria-label="Send"
          title="Send (Ctrl+Enter). They read it at their next turn."
          disabled={isPending || !text.trim()}
        >
          <ArrowUp />
        </button>
      </form>
    </div>
  );
}
