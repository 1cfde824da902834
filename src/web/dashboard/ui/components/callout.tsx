import { ArrowUpRight, Check, GitMerge, Play, RefreshCw, RotateCw } from 'lucide-react';
import { type JSX, type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Action } from '../../actions.ts';
import type { RunDetail } from '../../api.ts';
import { useStored } from '../state/hooks.ts';
import { useAction } from '../state/server.ts';
import { canMerge, getStanding } from '../state/standing.ts';
import { Message, StandingIcon, TextArea } from './parts.tsx';
import { ActionDialog, type DialogName } from './run-actions.tsx';

const maxReasonsShown = 2;

/** Says where the run stands, and offers what the user would do next. */
export function Callout({ run }: { run: RunDetail }): JSX.Element | null {
  const { summary, tone } = getStanding(run);
  const [dialog, setDialog] = useState<DialogName>();
  const reasons = run.outcome === 'cancelled' ? [] : run.reasons;
  const details = [...new Set([run.pause?.message ?? [], reasons].flat())];
  const isPausing = run.isPausing && tone === 'busy';
  if (tone === 'busy' && !isPausing && run.warnings.length === 0) return null;

  return (
    <section className="callout" data-tone={tone} aria-label="Status">
      <StandingIcon run={run} />
      <div className="callout-text" role="status">
        <h2>
          <Message text={isPausing ? 'Pausing after the calls in flight' : summary} />
        </h2>
        {run.pause?.kind !== 'requested' && <Reasons texts={details} />}
        {run.warnings.map((text) => (
          <p key={text} className="warning">
            <Message text={text} />
          </p>
        ))}
      </div>
      <div className="buttons">
        <NextSteps run={run} open={setDialog} />
      </div>
      {run.pause?.kind === 'question' && <AnswerForm run={run} />}
      {dialog && <ActionDialog name={dialog} run={run} onClose={() => setDialog(undefined)} />}
    </section>
  );
}

/** A long list would push the tabs off the screen, so it starts folded. */
function Reasons({ texts }: { texts: string[] }): ReactNode {
  const paragraphs = texts.map((text) => (
    <p key={text}>
      <Message text={text} />
    </p>
  ));
  if (texts.length <= maxReasonsShown + 1) return paragraphs;
  return (
    <>
      {paragraphs.slice(0, maxReasonsShown)}
      <details className="more">
        <summary>{texts.length - maxReasonsShown} more</summary>
        {paragraphs.slice(maxReasonsShown)}
      </details>
    </>
  );
}

function NextSteps({ run, open }: { run: RunDetail; open(name: DialogName): void }): ReactNode {
  const { mutate, isPending, variables } = useAction(run.id);
  const { pause, base, branch, outcome, pullRequest } = run;

  const act = (action: Action, label: ReactNode, style = ''): JSX.Element => (
    <button
      className={`button ${style}`}
      disabled={isPending}
      aria-busy={isPending && JSON.stringify(variables) === JSON.stringify(action)}
      onClick={() => mutate(action)}
    >
      {label}
    </button>
  );
  const ask = (name: DialogName, label: string, style = ''): JSX.Element => (
    <button className={`button ${style}`} onClick={() => open(name)}>
      {label}
    </button>
  );

  if (run.isInterrupted || pause?.kind === 'requested' || (run.isPausing && !pause && run.isOpen))
    return act(
      { kind: 'resume' },
      <>
        <Play />
        Resume
      </>,
      'primary',
    );
  switch (pause?.kind) {
    case 'approval':
      return (
        <>
          {pause.document && (
            <Link
              className="button quiet"
              href={`/runs/${run.id}/${pause.document === 'diff' ? 'changes' : 'documents'}`}
              replace
              onClick={() => document.querySelector('.run-panel')?.scrollIntoView({ block: 'end' })}
            >
              Read it
            </Link>
          )}
          {ask('reject', 'Reject…')}
          {act(
            { kind: 'approve', pause: pause.id },
            <>
              <Check />
              Approve
            </>,
            'primary',
          )}
        </>
      );
    case 'failure':
      return (
        <>
          {ask('retry', 'Change settings…')}
          {act(
            { kind: 'retry' },
            <>
              <RotateCw />
              Retry
            </>,
            'primary',
          )}
        </>
      );
    case 'budget':
      return ask('retry', 'Raise the budget…', 'primary');
    case 'failing-tests':
      return (
        <>
          {act({ kind: 'retry', failing: 'allow' }, 'Allow these failures')}
          {act({ kind: 'retry', failing: 'fix' }, 'Have the agents fix them', 'primary')}
        </>
      );
  }
  if (run.isOpen) return null;
  if (pullRequest) {
    return (
      <a className="button primary" href={pullRequest} target="_blank" rel="noreferrer">
        Open the pull request
        <ArrowUpRight />
      </a>
    );
  }
  const isMoved = base?.state === 'moved';
  return (
    <>
      {branch && ask('revise', 'Ask for changes…', outcome === 'red' ? 'primary' : '')}
      {isMoved &&
        branch &&
        act(
          { kind: 'sync' },
          <>
            <RefreshCw />
            Sync
          </>,
        )}
      {canMerge(run) &&
        act(
          { kind: 'merge' },
          <>
            <GitMerge />
            {isMoved ? 'Sync and merge' : 'Merge'}
          </>,
          'primary',
        )}
    </>
  );
}

function AnswerForm({ run }: { run: RunDetail }): JSX.Element {
  const { mutate, isPending } = useAction(run.id);
  const [text, setText] = useStored(`answer.${run.id}`);
  return (
    <form
      className="composer"
      onSubmit={(event) => {
        event.preventDefault();
        mutate({ kind: 'answer', text, pause: run.pause?.id }, { onSuccess: () => setText('') });
      }}
    >
      <TextArea
        aria-label="Your answer"
        placeholder="Your answer"
        rows={1}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <button
        type="submit"
        className="button primary"
        disabled={isPending || !text.trim()}
        aria-busy={isPending}
      >
        Answer
      </button>
    </form>
  );
}
