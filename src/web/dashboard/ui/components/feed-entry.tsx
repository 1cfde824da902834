import { diffLines } from 'diff';
import {
  BookOpen,
  ChevronRight,
  CornerDownLeft,
  FilePlus,
  Flag,
  type LucideIcon,
  Pencil,
  ScrollText,
  Search,
  Terminal,
  Wrench,
} from 'lucide-react';
import type { JSX, ReactNode } from 'react';
import { formatCost, formatDuration } from '../../../../core/figures.ts';
import { toldHeading } from '../../../../core/replies.ts';
import { getFirstLine, getTitle } from '../../../../core/text.ts';
import type { RunDetail, ShownExecution } from '../../api.ts';
import {
  type FeedCall,
  type FeedItem,
  type Finding,
  listFindings,
  splitResult,
} from '../state/feed.ts';
import { LineCounts } from './changes.tsx';
import { CodeBlock, getLanguage } from './code.tsx';
import { Markdown } from './markdown.tsx';
import { Message } from './parts.tsx';
import { getStageLabel } from './steps.tsx';

interface Toggle {
  /** Undefined until the user has opened or closed it. */
  isOpen: boolean | undefined;
  onToggle(isOpen: boolean): void;
}

/** How much of the end of a file is shown while the model writes it. */
const draftLines = 12;

const tools: Record<string, { icon: LucideIcon; verb: string }> = {
  read_file: { icon: BookOpen, verb: 'Read' },
  write_file: { icon: FilePlus, verb: 'Write' },
  edit_file: { icon: Pencil, verb: 'Edit' },
  insert_lines: { icon: Pencil, verb: 'Edit' },
  search: { icon: Search, verb: 'Search' },
  run: { icon: Terminal, verb: 'Run' },
  submit: { icon: Flag, verb: 'Submit' },
};

export function FeedEntry(props: Toggle & { run: RunDetail; item: FeedItem }): JSX.Element {
  return <div className="feed-entry">{renderEntry(props)}</div>;
}

function renderEntry({ run, item, ...toggle }: Parameters<typeof FeedEntry>[0]): JSX.Element {
  switch (item.kind) {
    case 'speaker': {
      const { name, iteration } = item.execution;
      return (
        <h2 className={`speaker ${run.stageLabels[name]?.category ?? 'infrastructure'}`}>
          {getStageLabel(run, name)}
          {item.task !== 'main' && <span className="tag">{item.task}</span>}
          {iteration > 1 && <span className="tag">round {iteration}</span>}
          <time>{new Date(item.at).toLocaleTimeString()}</time>
        </h2>
      );
    }
    case 'ended':
      return <Ending label={getStageLabel(run, item.execution.name)} execution={item.execution} />;
    case 'text':
      return <Markdown text={item.text} />;
    case 'told':
      return (
        <p className="told">
          <strong>You</strong>
          {item.text.replace(toldHeading, '').trim()}
        </p>
      );
    case 'gave-up':
      return <p className="error">{item.text}</p>;
    case 'prompt':
    case 'feedback': {
      const heading =
        item.kind === 'prompt'
          ? { icon: ScrollText, verb: 'Prompt' }
          : { icon: CornerDownLeft, verb: 'troupe', subject: getFirstLine(item.text, 200) };
      return (
        <Disclosure {...heading} {...toggle}>
          <Output text={item.text} />
        </Disclosure>
      );
    }
    case 'call':
      return <Call call={item} {...toggle} />;
  }
}

function Ending({ label, execution }: { label: string; execution: ShownExecution }): JSX.Element {
  const { status, verdict, result, note, usage, startedAt, endedAt } = execution;
  const isSentBack = verdict !== null && verdict !== 'APPROVED';
  const tone = status === 'failed' ? 'bad' : isSentBack ? 'caution' : 'good';
  const word = status === 'failed' ? 'failed' : (result?.toLowerCase().replace('_', ' ') ?? 'done');
  return (
    <p className="ending" data-tone={tone}>
      <strong>
        {label}: {word}
      </strong>
      <span>{note}</span>
      <span className="hint">
        {formatDuration((endedAt ?? startedAt) - startedAt)}
        {usage.calls > 0 && ` · ${formatCost(usage)}`}
      </span>
    </p>
  );
}

function Call({ call, isOpen, onToggle }: Toggle & { call: FeedCall }): JSX.Element {
  const { name, args, isWaiting, isDraft } = call;
  const { path = '', content, command } = args;
  const { old, edited } = readEdit(call);
  // That a write or an edit worked goes without saying.
  const isPlain = [`Edited ${path}`, `Wrote ${path}`].includes(call.result ?? '');
  const { output, exitCode } = splitResult(call);
  const findings = listFindings(call);
  const changes = old === undefined ? [] : diffLines(endLine(old), endLine(edited ?? ''));
  const count = (side: 'added' | 'removed'): number =>
    changes.reduce((sum, change) => sum + (change[side] ? change.count : 0), 0);
  const added = content === undefined ? count('added') : content.trimEnd().split('\n').length;
  const subject = args.summary ?? command ?? args.pattern ?? args.document ?? args.question ?? path;
  const isKnown = name in tools && name !== 'submit';
  const arriving = isDraft ? (content ?? edited ?? args.document) : undefined;
  const heading = {
    ...(tools[name] ?? { icon: Wrench, verb: name }),
    subject: isKnown ? (
      <code>{getFirstLine(subject, 300)}</code>
    ) : (
      <Message text={getTitle(subject, 300)} />
    ),
    onToggle,
  };

  if (isDraft) {
    return (
      <Disclosure
        {...heading}
        aside={<span className="hint">arriving…</span>}
        isOpen={isOpen ?? true}
      >
        {arriving && (
          <CodeBlock
            text={arriving.trimEnd().split('\n').slice(-draftLines).join('\n')}
            language={getLanguage(path)}
          />
        )}
      </Disclosure>
    );
  }
  return (
    <Disclosure
      {...heading}
      aside={
        isWaiting ? (
          <span className="hint">running…</span>
        ) : exitCode === undefined ? (
          <LineCounts added={added} removed={count('removed')} />
        ) : (
          <span className="exit-code" data-tone={exitCode === 0 ? 'good' : 'bad'}>
            exit {exitCode}
          </span>
        )
      }
      isOpen={isOpen ?? (old !== undefined || name === 'run' || findings.length > 0)}
    >
      {name === 'run' && command?.includes('\n') && <CodeBlock text={command} language="bash" />}
      {content !== undefined && <CodeBlock text={content.trimEnd()} language={getLanguage(path)} />}
      {changes.length > 0 && (
        <div className="edit">
          {changes.map(({ added, removed, value }, index) => (
            <div key={index} data-sign={added ? '+' : removed ? '-' : ' '}>
              <CodeBlock text={value.slice(0, -1)} language={getLanguage(path)} />
            </div>
          ))}
        </div>
      )}
      {findings.length > 0 ? (
        <Findings findings={findings} />
      ) : (
        (!isKnown || args.arguments) && <Arguments args={args} />
      )}
      {!isPlain && output.trim() && <Output text={output} />}
    </Disclosure>
  );
}

function readEdit({ name, args }: FeedCall): Record<'old' | 'edited', string | undefined> {
  if (name !== 'insert_lines') return { old: args.old, edited: args.new };
  const old = endLine(args.after ?? '');
  return { old, edited: old + (args.lines ?? '') };
}

function endLine(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

function Findings({ findings }: { findings: Finding[] }): JSX.Element {
  return (
    <ul className="findings" aria-label="Findings">
      {findings.map(({ severity, text }, index) => (
        <li key={index}>
          <span className="pill" data-tone={severity === 'blocking' ? 'bad' : 'muted'}>
            {severity}
          </span>
          <Markdown text={text} />
        </li>
      ))}
    </ul>
  );
}

function Arguments({ args }: { args: FeedCall['args'] }): JSX.Element {
  return (
    <dl className="arguments">
      {Object.entries(args).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{name === 'document' ? <Markdown text={value} /> : value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Output({ text }: { text: string }): JSX.Element {
  return (
    <pre className="output" tabIndex={0}>
      {text.replace(/^\n+/, '').trimEnd()}
    </pre>
  );
}

interface DisclosureProps extends Toggle {
  icon: LucideIcon;
  verb: string;
  subject?: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}

function Disclosure(props: DisclosureProps): JSX.Element {
  const { icon: Icon, verb, subject, aside, isOpen = false, onToggle, children } = props;
  return (
    <div className="call">
      <button aria-expanded={isOpen} onClick={() => onToggle(!isOpen)}>
        <Icon />
        <strong>{verb}</strong>
        <span className="subject">{subject}</span>
        {aside}
        <ChevronRight className="chevron" />
      </button>
      {isOpen && <div className="call-body">{children}</div>}
    </div>
  );
}
