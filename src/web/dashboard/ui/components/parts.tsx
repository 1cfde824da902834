import {
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleSlash,
  CircleX,
  GitMerge,
  LoaderCircle,
  type LucideIcon,
  MessageCircleQuestion,
  TriangleAlert,
} from 'lucide-react';
import type { ComponentProps, CSSProperties, JSX, KeyboardEvent, ReactNode } from 'react';
import type { TestCounts } from '../../../../core/test-report.ts';
import { formatScore } from '../../../../core/text.ts';
import type { RunRow } from '../../api.ts';
import { getStanding, type Tone } from '../state/standing.ts';

// Small parts that several screens use.

const toneIcons: Record<Tone, LucideIcon> = {
  good: CircleCheck,
  bad: CircleX,
  caution: TriangleAlert,
  busy: LoaderCircle,
  merged: GitMerge,
  muted: CircleDashed,
};

export function StandingIcon({ run }: { run: RunRow }): JSX.Element {
  const { tone } = getStanding(run);
  let Icon = toneIcons[tone];
  if (run.outcome === 'cancelled') Icon = CircleSlash;
  if (run.pause?.kind === 'requested' || run.pause?.kind === 'approval') Icon = CirclePause;
  if (run.pause?.kind === 'question') Icon = MessageCircleQuestion;
  return <Icon className={tone === 'busy' ? 'spinning' : undefined} />;
}

export function StandingPill({ run }: { run: RunRow }): JSX.Element {
  const { label, tone } = getStanding(run);
  return (
    <span className="pill" data-tone={tone}>
      <StandingIcon run={run} />
      {label}
    </span>
  );
}

export function Score({ tests }: { tests: TestCounts | null }): JSX.Element {
  if (!tests || tests.passed + tests.failed === 0) return <span className="absent">–</span>;
  const { passed, failed } = tests;
  // One failure among thousands still shows.
  const share = failed > 0 ? Math.min(passed / (passed + failed), 0.85) : 1;
  return (
    <span className="score" title={`${passed} passed, ${failed} failed, ${tests.skipped} skipped`}>
      <span className="ring" style={{ '--share': `${share}turn` } as CSSProperties} />
      {formatScore(tests)}
    </span>
  );
}

/** One of troupe's own messages, in which backticks mark commands. */
export function Message({ text }: { text: string }): JSX.Element {
  const parts = text.split(/`([^`\n]+)`/);
  return <>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, children }: EmptyProps): JSX.Element {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** What stands in for data that has not come. */
export function Pending({ error }: { error: Error | null }): JSX.Element {
  if (!error) return <div className="empty loading" role="status" aria-label="Loading" />;
  return (
    <Empty icon={TriangleAlert} title="This cannot be shown">
      <p role="alert">
        <Message text={error.message} />
      </p>
    </Empty>
  );
}

/** A text area that grows with its text. Ctrl+Enter or ⌘+Enter submits its form. */
export function TextArea(props: ComponentProps<'textarea'>): JSX.Element {
  function submitOnChord(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.currentTarget.form?.querySelector<HTMLElement>('[type=submit]')?.click();
  }
  return <textarea onKeyDown={submitOnChord} {...props} />;
}
