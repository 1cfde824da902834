import {
  Check,
  Circle,
  Columns2,
  LoaderCircle,
  type LucideIcon,
  Minus,
  Pause,
  Repeat,
  Undo2,
  X,
} from 'lucide-react';
import { type JSX, useEffect, useRef } from 'react';
import { formatDuration } from '../../../../core/figures.ts';
import { listStages, type StageStep, type Step, syncStep } from '../../../../core/plan.ts';
import type { RunDetail, ShownExecution } from '../../api.ts';
import { useNow } from '../state/hooks.ts';
import type { Tone } from '../state/standing.ts';

interface StepsProps {
  run: RunDetail;
  /** The id of the step whose activity is shown. */
  selected: string | undefined;
  onSelect(key: string | undefined): void;
}

/** The run's plan, with the latest execution of each step. */
export function Steps(props: StepsProps): JSX.Element {
  const { plan, stages, outcome } = props.run;
  const hasSynced = stages.some(({ key }) => key === syncStep.key);
  const section = useRef<HTMLElement>(null);
  const current = stages.findLast(({ status }) => status === 'running')?.key;
  // On a phone the steps are one row, which shows where the work is or where it went wrong.
  useEffect(() => {
    const step = ['busy', 'bad', 'caution']
      .map((tone) => section.current?.querySelector<HTMLElement>(`[data-tone=${tone}]`))
      .find(Boolean);
    if (step) section.current?.scrollTo({ left: step.offsetLeft - 80 });
  }, [current, outcome]);
  return (
    <section ref={section} className="steps" aria-label="Steps">
      <h2>
        Pipeline <span className="tag">{plan.source}</span>
      </h2>
      <StepList steps={hasSynced ? [...plan.steps, syncStep] : plan.steps} {...props} />
    </section>
  );
}

export function getStageLabel({ stageLabels }: RunDetail, name: string): string {
  return stageLabels[name]?.label ?? (name === syncStep.name ? 'Sync' : name);
}

function StepList({ steps, ...props }: StepsProps & { steps: Step[] }): JSX.Element {
  const { stages } = props.run;
  return (
    <ol>
      {steps
        .filter((step) => isShown(step, props.run))
        .map((step, index) =>
          step.kind === 'stage' ? (
            <Stage key={step.key} step={step} {...props} />
          ) : (
            <li key={index} className="step-group">
              <p>
                {step.kind === 'loop' ? <Repeat /> : <Columns2 />}
                {step.kind === 'loop' ? describeLoop(step, stages) : 'In parallel'}
              </p>
              <StepList steps={step.steps} {...props} />
            </li>
          ),
        )}
    </ol>
  );
}

/** A step that may never run is shown once it has. So is every step of a finished run. */
function isShown(step: Step, run: RunDetail): boolean {
  if (step.kind !== 'stage') return step.steps.some((each) => isShown(each, run));
  const isExpected = run.isOpen && !(step.revises ?? step.skipped);
  return (
    isExpected || run.stages.some(({ key, status }) => key === step.key && status !== 'skipped')
  );
}

function describeLoop(loop: Step & { kind: 'loop' }, executions: ShownExecution[]): string {
  const keys = loop.steps.flatMap((step) => (step.kind === 'loop' ? [] : listStages(step)));
  const round = executions.findLast((each) => keys.some(({ key }) => key === each.key))?.iteration;
  return round ? `Round ${round} of at most ${loop.max}` : `Up to ${loop.max} rounds`;
}

function Stage({ step, run, selected, onSelect }: StepsProps & { step: StageStep }): JSX.Element {
  const own = run.stages.filter(({ key }) => key === step.key);
  const latest = own.findLast(({ status }) => status !== 'skipped') ?? own.at(-1);
  const { icon: Icon, tone, state } = describeStep(run, step, latest);
  const hasRun = latest !== undefined && latest.status !== 'skipped';
  return (
    <li>
      <button
        className="step"
        data-tone={tone}
        disabled={!hasRun}
        aria-pressed={selected === step.key}
        title={latest?.note}
        onClick={() => onSelect(selected === step.key ? undefined : step.key)}
      >
        <span className="step-mark" role="img" aria-label={state}>
          <Icon className={tone === 'busy' ? 'spinning' : undefined} />
        </span>
        <span className="step-name">{getStageLabel(run, step.name)}</span>
        <span className="step-time">
          {hasRun && tone === 'busy' && <Stopwatch since={latest.startedAt} />}
          {hasRun && latest.endedAt !== null && formatDuration(latest.endedAt - latest.startedAt)}
          {latest && !hasRun && 'skipped'}
        </span>
        {hasRun && latest.note && <span className="step-note">{latest.note}</span>}
      </button>
    </li>
  );
}

function describeStep(
  run: RunDetail,
  step: StageStep,
  latest: ShownExecution | undefined,
): { icon: LucideIcon; tone: Tone; state: string } {
  const isWaiting = run.pause?.key === step.key && run.pause.kind !== 'failure';
  const isIdle = run.outcome !== 'running' || run.isInterrupted;
  if (isWaiting || (latest?.status === 'running' && isIdle))
    return { icon: Pause, tone: 'caution', state: 'waiting' };
  if (!latest) return { icon: Circle, tone: 'muted', state: 'not started' };
  if (latest.status === 'running') return { icon: LoaderCircle, tone: 'busy', state: 'running' };
  if (latest.status === 'skipped') return { icon: Minus, tone: 'muted', state: 'skipped' };
  if (latest.status === 'failed') return { icon: X, tone: 'bad', state: 'failed' };
  if (!latest.verdict || latest.verdict === 'APPROVED')
    return { icon: Check, tone: 'good', state: 'done' };
  return run.outcome === 'red'
    ? { icon: X, tone: 'bad', state: 'not passed' }
    : { icon: Undo2, tone: 'caution', state: 'changes requested' };
}

function Stopwatch({ since }: { since: number }): string {
  return formatDuration(useNow(1000) - since).replace(/\.\d/, '');
}
