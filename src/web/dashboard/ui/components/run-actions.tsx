import { ArrowUpRight, Ban, Ellipsis, History, Pause, Trash2 } from 'lucide-react';
import { type JSX, useId, useState } from 'react';
import { syncStep } from '../../../../core/plan.ts';
import { pluralize } from '../../../../core/text.ts';
import type { RunDetail } from '../../api.ts';
import { formatReview, type LineComment } from '../state/diff.ts';
import { useComments } from '../state/hooks.ts';
import { useAction } from '../state/server.ts';
import { Field, FormDialog, toNumber } from './form-dialog.tsx';
import { TextArea } from './parts.tsx';
import { getStageLabel } from './steps.tsx';

// The actions in a run's header, and the dialogs of all actions that ask for something first.

export type DialogName = 'reject' | 'retry' | 'restart' | 'revise' | 'cancel' | 'delete';

interface DialogProps {
  run: RunDetail;
  onClose(): void;
}

export function RunActions({ run }: { run: RunDetail }): JSX.Element {
  const { mutate, isPending } = useAction(run.id);
  const [dialog, setDialog] = useState<DialogName>();
  const menu = useId();
  const isWorking = run.outcome === 'running' && !run.isInterrupted;
  const item = (name: DialogName, icon: JSX.Element, label: string): JSX.Element => (
    <button popoverTarget={menu} popoverTargetAction="hide" onClick={() => setDialog(name)}>
      {icon}
      {label}
    </button>
  );

  return (
    <div className="buttons">
      {isWorking && !run.isPausing && (
        <button className="button" disabled={isPending} onClick={() => mutate({ kind: 'pause' })}>
          <Pause />
          Pause
        </button>
      )}
      <button className="button square" aria-label="More actions" popoverTarget={menu}>
        <Ellipsis />
      </button>
      <div id={menu} className="menu" popover="auto">
        {!isWorking &&
          run.stages.length > 0 &&
          item('restart', <History />, 'Run again from a step…')}
        {run.historyUrl && (
          <a href={run.historyUrl} target="_blank" rel="noreferrer">
            <ArrowUpRight />
            History in Temporal
          </a>
        )}
        {run.isOpen
          ? item('cancel', <Ban />, 'Cancel the run…')
          : item('delete', <Trash2 />, 'Delete the run…')}
      </div>
      {dialog && <ActionDialog name={dialog} run={run} onClose={() => setDialog(undefined)} />}
    </div>
  );
}

export function ActionDialog({ name, ...props }: DialogProps & { name: DialogName }): JSX.Element {
  const { run, onClose } = props;
  const common = { id: run.id, onClose };
  switch (name) {
    case 'retry':
    case 'restart':
      return <RetryDialog {...props} goesBack={name === 'restart'} />;
    case 'revise':
      return <ReviewDialog {...props} />;
    case 'reject':
      return (
        <FormDialog
          {...common}
          title="Reject it"
          verb="Reject"
          toRequest={({ text = '' }) => ({ kind: 'reject', text, pause: run.pause?.id })}
        >
          <p>Its author revises it, and your words reach every later agent.</p>
          <TextArea
            name="text"
            className="tall"
            aria-label="What should change?"
            placeholder="What should change?"
            required
          />
        </FormDialog>
      );
    case 'cancel':
      return (
        <FormDialog
          {...common}
          title="Cancel this run?"
          verb="Cancel the run"
          isDanger
          toRequest={() => ({ kind: 'cancel' })}
        >
          <p>The agents stop now. The work that has been accepted so far goes on a branch.</p>
        </FormDialog>
      );
    case 'delete':
      return (
        <FormDialog
          {...common}
          title="Delete this run?"
          verb="Delete"
          isDanger
          toRequest={() => ({ kind: 'delete' })}
        >
          <p>
            Its documents, activity and history are deleted for good.
            {run.branch && ` The branch ${run.branch} stays.`}
          </p>
        </FormDialog>
      );
  }
}

function RetryDialog({ run, onClose, goesBack }: DialogProps & { goesBack: boolean }): JSX.Element {
  const steps = new Map(run.stages.map(({ key, name }) => [key, getStageLabel(run, name)]));
  steps.delete(syncStep.key);
  const suggest = (flag: string): string | undefined =>
    new RegExp(`--${flag} (\\S+)`).exec(run.pause?.flags ?? '')?.[1];
  return (
    <FormDialog
      id={run.id}
      title={goesBack ? 'Run again from a step' : 'Retry with other settings'}
      verb={goesBack ? 'Run again' : 'Retry'}
      toRequest={({ from, model, budget, maxTokens }) => ({
        kind: 'retry',
        from,
        model,
        budget: toNumber(budget),
        maxTokens: toNumber(maxTokens),
      })}
      onClose={onClose}
    >
      {goesBack && (
        <Field label="Step">
          <select name="from">
            {[...steps].map(([key, label]) => (
              <option key={key} value={key}>
                {label} ({key})
              </option>
            ))}
          </select>
        </Field>
      )}
      <div className="fields">
        <Field label="Budget in dollars">
          <input
            name="budget"
            type="number"
            min="0"
            step="any"
            placeholder="As before"
            defaultValue={suggest('budget')}
          />
        </Field>
        <Field label="Budget in tokens">
          <input
            name="maxTokens"
            type="number"
            min="1"
            placeholder="As before"
            defaultValue={suggest('max-tokens')}
          />
        </Field>
      </div>
      <Field label="Model">
        <input name="model" placeholder="As before" />
      </Field>
    </FormDialog>
  );
}

/** Sends the comments on the diff as one follow-up run or, while the run is open, as one message. */
function ReviewDialog({ run, onClose }: DialogProps): JSX.Element {
  const [comments, setComments] = useComments(run);
  // Fixed when the dialog opens, so that it does what it says.
  const [kind] = useState<'tell' | 'revise'>(run.isOpen ? 'tell' : 'revise');
  const prompt = comments.length > 0 ? 'Anything else? (optional)' : 'What should change?';
  return (
    <FormDialog
      id={run.id}
      title="Ask for changes"
      verb={kind === 'tell' ? 'Tell the agents' : 'Start the follow-up'}
      toRequest={({ text = '' }) => ({ kind, text: formatReview(text, comments, run.title) })}
      onDone={() => setComments([])}
      onClose={onClose}
    >
      <p>
        {kind === 'tell'
          ? 'The agents read this at their next turn.'
          : "A follow-up run starts from this run's branch, with its documents."}
      </p>
      <TextArea
        name="text"
        className="tall"
        aria-label={prompt}
        placeholder={prompt}
        required={comments.length === 0}
      />
      {comments.length > 0 && <CommentList comments={comments} onChange={setComments} />}
    </FormDialog>
  );
}

interface CommentListProps {
  comments: LineComment[];
  onChange(comments: LineComment[]): void;
}

function CommentList({ comments, onChange }: CommentListProps): JSX.Element {
  return (
    <ul className="comment-list" aria-label={pluralize(comments.length, 'comment')}>
      {comments.map((comment, index) => (
        <li key={index}>
          <code>
            {comment.path}:{comment.line}
          </code>
          <p>{comment.text}</p>
          <button
            type="button"
            className="button quiet square"
            aria-label="Remove this comment"
            onClick={() => onChange(comments.toSpliced(index, 1))}
          >
            <Trash2 />
          </button>
        </li>
      ))}
    </ul>
  );
}
