import { FileText } from 'lucide-react';
import { type JSX, useState } from 'react';
import type { RunDetail } from '../../api.ts';
import { useDocument } from '../state/server.ts';
import { Markdown } from './markdown.tsx';
import { Empty, Pending } from './parts.tsx';

const titles: Record<string, string> = { prd: 'PRD', 'test-plan': 'Test plan' };
const order = ['requirement', 'brief', 'prd', 'design', 'test-plan', 'summary'];
/** The report has a tab of its own, and the rest are notes for the agents. */
const unlisted = ['report', 'commit style', 'earlier change'];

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
