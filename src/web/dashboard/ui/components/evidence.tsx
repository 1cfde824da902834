import { Check, ShieldCheck, X } from 'lucide-react';
import type { JSX } from 'react';
import type { Components } from 'react-markdown';
import type { RunDetail } from '../../api.ts';
import { useDocument, useScreenshots } from '../state/server.ts';
import { Markdown } from './markdown.tsx';
import { Empty, Pending } from './parts.tsx';

interface Section {
  title: string;
  text: string;
}

const criteriaTitle = 'Acceptance criteria';
const productTitle = 'Starting the product';
/** The report's sections that come first, in this order. */
const leadingTitles = [
  'Failing tests',
  criteriaTitle,
  productTitle,
  'Checks on the delivered commit',
  'What was not checked',
];

export function EvidencePanel({ run }: { run: RunDetail }): JSX.Element {
  if (run.documents.report && !run.isOpen) return <Report run={run} />;
  return (
    <Empty icon={ShieldCheck} title={run.isOpen ? 'No evidence yet' : 'No evidence'}>
      <p>When a run reaches its end, troupe runs every test and check on the final commit.</p>
    </Empty>
  );
}

/** The report, a card for each section. */
function Report({ run }: { run: RunDetail }): JSX.Element {
  const { data: report, error } = useDocument(run, 'report');
  if (report === undefined) return <Pending error={error} />;
  return (
    <div className="evidence" tabIndex={0} role="region" aria-label="Evidence">
      {listSections(report).map(({ title, text }) => {
        const isCriteria = title === criteriaTitle;
        return (
          <section key={title} className={isCriteria ? 'card criteria' : 'card'} aria-label={title}>
            <h2>{title}</h2>
            <Markdown text={text} overrides={isCriteria ? criteriaCells : undefined} />
            {title === productTitle && <Screenshots run={run} />}
          </section>
        );
      })}
    </div>
  );
}

/** The engine quotes all text that is not its own, so only it can begin a section. */
function listSections(report: string): Section[] {
  const rank = ({ title }: Section): number => [...leadingTitles, title].indexOf(title);
  return report
    .split(/^## /m)
    .slice(1)
    .map((section) => {
      const [title = '', ...lines] = section.split('\n');
      return { title, text: lines.join('\n') };
    })
    .sort((a, b) => rank(a) - rank(b));
}

function Screenshots({ run }: { run: RunDetail }): JSX.Element {
  return (
    <div className="screenshots">
      {useScreenshots(run).map(({ url, image }) => (
        <figure key={image}>
          <figcaption>{url}</figcaption>
          <img src={image} alt={`Screenshot of ${url}`} />
        </figure>
      ))}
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
