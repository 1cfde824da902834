import { Activity, ChevronLeft, FileDiff, FileText, ShieldCheck } from 'lucide-react';
import { type JSX, useState } from 'react';
import { flushSync } from 'react-dom';
import { Link, useLocation } from 'wouter';
import { formatCost, formatTokens } from '../../../../core/figures.ts';
import type { RunDetail } from '../../api.ts';
import { useKeys, useNow, useTitle } from '../state/hooks.ts';
import { useRun } from '../state/server.ts';
import { formatAge, getFolderName, getStanding } from '../state/standing.ts';
import { ActivityPanel } from './activity.tsx';
import { Callout } from './callout.tsx';
import { ChangesPanel } from './changes.tsx';
import { DocumentsPanel } from './documents.tsx';
import { EvidencePanel } from './evidence.tsx';
import { Message, Pending, Score, StandingPill } from './parts.tsx';
import { RunActions } from './run-actions.tsx';
import { Steps } from './steps.tsx';

const tabs = [
  { name: 'activity', label: 'Activity', icon: Activity },
  { name: 'documents', label: 'Documents', icon: FileText },
  { name: 'changes', label: 'Changes', icon: FileDiff },
  { name: 'evidence', label: 'Evidence', icon: ShieldCheck },
];

export function RunPage({ id, tab }: { id: string; tab?: string }): JSX.Element {
  const { data: run, error } = useRun(id);
  return run ? <LoadedRun run={run} tab={tab} error={error} /> : <Pending error={error} />;
}

interface LoadedRunProps {
  run: RunDetail;
  tab: string | undefined;
  error: Error | null;
}

function LoadedRun({ run, tab: chosen, error }: LoadedRunProps): JSX.Element {
  // Chosen once, so that the screen does not change under a reader.
  const [firstTab] = useState(() => chooseFirstTab(run));
  const tab = tabs.find(({ name }) => name === chosen)?.name ?? firstTab;
  const [step, setStep] = useState<string>();
  const [, navigate] = useLocation();
  const show = (name: string): void => navigate(`/runs/${run.id}/${name}`, { replace: true });
  useTitle(`${getStanding(run).label}: ${run.title}`);
  useKeys({
    u: () => navigate('/'),
    t() {
      flushSync(() => show('activity'));
      document.getElementById('tell')?.focus();
    },
    ...Object.fromEntries(tabs.map(({ name }, index) => [index + 1, () => show(name)])),
  });

  function selectStep(key: string | undefined): void {
    setStep(key);
    show('activity');
  }

  return (
    <main className="run-page">
      {error && (
        <p className="error offline" role="alert">
          <Message text={error.message} />
        </p>
      )}
      <header className="run-head">
        <Link href="/" className="button quiet square" aria-label="All runs">
          <ChevronLeft />
        </Link>
        <h1 title={run.title}>{run.title}</h1>
        <StandingPill run={run} />
        <RunActions run={run} />
      </header>
      <aside className="run-side">
        <Facts run={run} />
        <Steps run={run} selected={tab === 'activity' ? step : undefined} onSelect={selectStep} />
      </aside>
      <Callout key={run.pause?.id} run={run} />
      <section className="run-panel">
        <nav className="tabs" aria-label="This run">
          {tabs.map(({ name, label, icon: Icon }) => (
            <Link
              key={name}
              href={`/runs/${run.id}/${name}`}
              replace
              aria-current={name === tab ? 'page' : undefined}
            >
              <Icon />
              {label}
            </Link>
          ))}
        </nav>
        {tab === 'activity' && (
          <ActivityPanel run={run} step={step} onShowAll={() => setStep(undefined)} />
        )}
        {tab === 'documents' && <DocumentsPanel key={run.pause?.document} run={run} />}
        {tab === 'changes' && <ChangesPanel run={run} />}
        {tab === 'evidence' && <EvidencePanel run={run} />}
      </section>
    </main>
  );
}

function chooseFirstTab({ pause, isOpen, documents }: RunDetail): string {
  if (pause?.document) return pause.document === 'diff' ? 'changes' : 'documents';
  return !isOpen && documents.report ? 'evidence' : 'activity';
}

function Facts({ run }: { run: RunDetail }): JSX.Element {
  const { usage, tests, repo, branch, id } = run;
  const now = useNow(10_000);
  const startedAt = new Date(run.startedAt);
  return (
    <>
      <dl className="figures">
        <div>
          <dt>Tests</dt>
          <dd>
            <Score tests={tests} />
          </dd>
        </div>
        <div>
          <dt>Cost</dt>
          <dd title={usage.usd === null ? "The model's price is unknown" : undefined}>
            {formatCost(usage)}
          </dd>
        </div>
        <div>
          <dt>Tokens</dt>
          <dd>{formatTokens(usage)}</dd>
        </div>
      </dl>
      <dl className="facts">
        <dt>Repository</dt>
        <dd title={repo}>{getFolderName(repo)}</dd>
        <dt>{branch ? 'Branch' : 'Run'}</dt>
        <dd title={branch ?? id}>
          <code>{branch ?? id}</code>
        </dd>
        <dt>Started</dt>
        <dd title={startedAt.toLocaleString()}>{formatAge(now - startedAt.getTime())}</dd>
      </dl>
    </>
  );
}
