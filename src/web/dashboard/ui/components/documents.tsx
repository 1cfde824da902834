import { Check, FileText, ShieldCheck, X } from 'lucide-react';
import { type JSX, useState } from 'react';
import type { Components } from 'react-markdown';
import type { RunDetail } from '../../api.ts';
import { useDocument } from '../state/server.ts';
import { Markdown } from './markdown.tsx';
import { Empty, Pending } from './parts.tsx';

// What the agents wrote, and the engine's report.

const titles: Record<string, string> = { prd: 'PRD', 'test-plan': 'Test plan' };
const order = ['requirement', 'brief', 'prd', 'design', 'test-plan', 'summary'];
/** The report has a tab of its own, and the rest are notes for the agents. */
const unlisted = ['report', 'commit style', 'earlier change'];
const criteriaSection = 'Acceptance criteria';
/** The report's sections that come first, in this order. */
const leadingSections = ['Failing tests', criteriaSection, 'Checks on the delivered commit'];

export function DocumentsPanel({ run }: { run: RunDetail }): JSX.Element {
  const { documents, pause } = run;
  const names = listDocuments(documents);
  const [chosen, setChosen] = useState(pause?.document);
  // The lead's brief also serves as the design, and is listed once.
  const shown = names.find((name) => documents[name] === documents[chosen ?? 'design']) ?? names[0];
  if (!shown) return <Empty icon={FileText} title="No documents yet" />;
  return (
    <div className="documents">
      <div className="panel-bar" role="group" aria-label="Documents">
        {names.map((name) => (
          <button
            key={name}
            className="chip"
            aria-pressed={name === shown}
            onClick={() => setChosen(name)}
          >
            {titles[name] ?? name}
          </button>
        ))}
      </div>
      <Document key={shown} run={run} name={shown} />
    </div>
  );
}

function listDocuments(documents: RunDetail['documents']): string[] {
  const isCopy = (name: string): boolean =>
    name === 'design' && documents.design === documents.brief;
  return [...new Set([...order, ...Object.keys(documents)])].filter(
    (name) => name in documents && !unlisted.includes(name) && !isCopy(name),
  );
}

function Document({ run, name }: { run: RunDetail; name: string }): JSX.Element {
  const { data: text, error } = useDocument(run, name);
  if (text === undefined) return <Pending error={error} />;
  return (
    <article className="reading" tabIndex={0} aria-label={titles[name] ?? name}>
      <Markdown text={text} />
    </article>
  );
}

export function EvidencePanel({ run }: { run: RunDetail }): JSX.Element {
  if (run.documents.report && !run.isOpen) return <Report run={run} />;
  return (
    <Empty icon={ShieldCheck} title={run.isOpen ? 'No evidence yet' : 'No evidence'}>
      <p>When a run reaches its end, troupe runs every test and check on the final commit.</p>
    </Empty>
  );
}

/** The report, a card for each section. The engine quotes all text that is not its own. */
function Report({ run }: { run: RunDetail }): JSX.Element {
  const { data: report, error } = useDocument(run, 'report');
  if (report === undefined) return <Pending error={error} />;
  const sections = report
    .split(/^## /m)
    .slice(1)
    .map((section) => {
      const [title = '', ...lines] = section.split('\n');
      return { title, text: lines.join('\n') };
    });
  const rank = ({ title }: { title: string }): number => [...leadingSections, title].indexOf(title);
  return (
    <div className="evidence" tabIndex={0} role="region" aria-label="Evidence">
      {sections
        .toSorted((a, b) => rank(a) - rank(b))
        .map(({ title, text }) => {
          const isCriteria = title === criteriaSection;
          return (
            <section
              key={title}
              className={isCriteria ? 'card criteria' : 'card'}
              aria-label={title}
            >
              <h2>{title}</h2>
              <Markdown text={text} overrides={isCriteria ? criteriaCells : undefined} />
            </section>
          );
        })}
    </div>
  );
}

const criteriaCells: Components = {
  td({ children, node }) {
    if (typeof children !== 'string') return <td>{children}</td>;
    const [, colour, score = ''] = /^(green|red)( \(\d+\/\d+\))?$/.exec(children) ?? [];
    const criterion = /^(AC-\d+) (.*)$/s.exec(children);
    if (criterion && node?.position?.start.column === 1)
      return (
        <td>
          <span className="tag">{criterion[1]}</span> {criterion[2]}
        </td>
      );
    // A line for each test.
    if (!colour) return <td>{children.replaceAll('; ', '\n')}</td>;
    return (
      <td>
        <span className="pill" data-tone={colour === 'green' ? 'good' : 'bad'}>
          {colour === 'green' ? <Check /> : <X />}
          {colour === 'green' ? 'Passed' : `Failed${score}`}
        </span>
      </td>
    );
  },
};
