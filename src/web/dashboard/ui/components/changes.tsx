import { FileDiff, MessageSquare, Plus, Trash2 } from 'lucide-react';
import { type JSX, useMemo, useRef, useState } from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import { formatCount, pluralize } from '../../../../core/text.ts';
import type { RunDetail } from '../../api.ts';
import {
  type DiffFile,
  type DiffLine,
  type DiffRow,
  isSameLine,
  parseDiff,
  toComment,
} from '../state/diff.ts';
import { useComments, useKeys } from '../state/hooks.ts';
import { useDocument } from '../state/server.ts';
import { DiffCode } from './code.tsx';
import { Empty, Pending, TextArea } from './parts.tsx';
import { ActionDialog } from './run-actions.tsx';

export function ChangesPanel({ run }: { run: RunDetail }): JSX.Element {
  const { data: diff, error } = useDocument(run, 'diff');
  if (diff === undefined) return <Pending error={error} />;
  if (diff) return <Diff run={run} diff={diff} />;
  return (
    <Empty icon={FileDiff} title={run.isOpen ? 'No changes yet' : 'No changes'}>
      {run.isOpen && <p>Each step's work appears here once it has been accepted.</p>}
    </Empty>
  );
}

function Diff({ run, diff }: { run: RunDetail; diff: string }): JSX.Element {
  const { files, rows } = useMemo(() => parseDiff(diff), [diff]);
  const [comments, setComments] = useComments(run);
  const [cursor, setCursor] = useState<number>();
  const [editing, setEditing] = useState<number>();
  const [topRow, setTopRow] = useState(0);
  const topFile = rows[topRow + 1]?.file;
  const [isSending, setIsSending] = useState(false);
  const list = useRef<VirtuosoHandle>(null);
  const scroller = useRef<HTMLElement>(null);

  function goTo(index: number, align?: 'start'): void {
    if (!rows[index]) return;
    setCursor(index);
    scroller.current?.focus();
    if (align) return list.current?.scrollToIndex({ index, align });
    // Going up, the line must clear the heading that lies over the top.
    list.current?.scrollIntoView({ index: index < at ? Math.max(0, index - 2) : index });
  }

  const at = cursor ?? topRow;
  const [down, up] = [() => goTo(at + 1), () => goTo(at - 1)];
  const comment = (): void => setEditing(at);
  useKeys({
    ArrowDown: down,
    j: down,
    ArrowUp: up,
    k: up,
    ']': () => goTo(files.find(({ row }) => row > at)?.row ?? -1, 'start'),
    '[': () => goTo(files.findLast(({ row }) => row < at)?.row ?? -1, 'start'),
    c: comment,
  });

  function renderRow(index: number, row: DiffRow): JSX.Element {
    const isCursor = index === cursor;
    if (row.kind === 'file') return <FileHeading file={row.file} isCursor={isCursor} />;
    if (row.kind === 'gap')
      return (
        <p className="diff-gap" data-cursor={isCursor}>
          {row.text}
        </p>
      );
    const place = toComment(row);
    const text = comments.find((comment) => isSameLine(comment, place))?.text ?? '';
    const edit = (): void => {
      setCursor(index);
      setEditing(index);
    };
    const write = (next: string): void => {
      const others = comments.filter((comment) => !isSameLine(comment, place));
      setComments(next.trim() ? [...others, toComment(row, next)] : others);
    };
    const finish = (): void => {
      setEditing(undefined);
      scroller.current?.focus();
    };
    return (
      <>
        <Line line={row} isCursor={isCursor} onComment={edit} />
        {editing === index ? (
          <CommentForm text={text} onChange={write} onDone={finish} />
        ) : (
          text && <Comment text={text} onEdit={edit} onRemove={() => write('')} />
        )}
      </>
    );
  }

  return (
    <div className="changes">
      <div className="panel-bar">
        <strong>{pluralize(files.length, 'file')}</strong>
        <LineCounts added={sum(files, 'added')} removed={sum(files, 'removed')} />
        <span className="hint">
          {comments.length > 0
            ? pluralize(comments.length, 'comment')
            : 'Select a line number to comment'}
        </span>
        {comments.length > 0 && (
          <button className="button primary" onClick={() => setIsSending(true)}>
            <MessageSquare />
            Send the review…
          </button>
        )}
      </div>
      <Virtuoso
        className="file-list"
        role="navigation"
        aria-label="Files"
        tabIndex={-1}
        data={files}
        itemContent={(_, file) => (
          <button
            aria-current={file === topFile}
            title={file.path}
            onClick={() => goTo(file.row, 'start')}
          >
            <FilePath path={file.path} />
            <LineCounts {...file} />
          </button>
        )}
      />
      <div className="diff-pane">
        <Virtuoso
          ref={list}
          scrollerRef={(element) => void (scroller.current = element as HTMLElement)}
          className="diff"
          role="region"
          aria-label="Diff. The arrow keys choose a line, and C comments on it."
          data={rows}
          defaultItemHeight={20}
          rangeChanged={({ startIndex }) => setTopRow(startIndex)}
          itemContent={renderRow}
        />
        {topFile && topFile.row < topRow && <FileHeading file={topFile} isCursor={false} />}
      </div>
      {isSending && <ActionDialog name="revise" run={run} onClose={() => setIsSending(false)} />}
    </div>
  );
}

function sum(files: DiffFile[], side: 'added' | 'removed'): number {
  return files.reduce((total, file) => total + file[side], 0);
}

export function LineCounts({ added, removed }: Pick<DiffFile, 'added' | 'removed'>): JSX.Element {
  return (
    <span className="line-counts">
      {added > 0 && <span data-tone="good">+{formatCount(added)}</span>}
      {removed > 0 && <span data-tone="bad">−{formatCount(removed)}</span>}
    </span>
  );
}

function FilePath({ path }: { path: string }): JSX.Element {
  const split = path.lastIndexOf('/') + 1;
  return (
    <span className="file-path">
      <span>{path.slice(0, split)}</span>
      <strong>{path.slice(split)}</strong>
    </span>
  );
}

function FileHeading({ file, isCursor }: { file: DiffFile; isCursor: boolean }): JSX.Element {
  return (
    <h2 className="diff-file" data-cursor={isCursor} title={file.path}>
      <FilePath path={file.path} />
      {file.notes.map((note) => (
        <span key={note} className="tag">
          {note}
        </span>
      ))}
      <LineCounts {...file} />
    </h2>
  );
}

interface LineProps {
  line: DiffLine;
  isCursor: boolean;
  onComment(): void;
}

function Line({ line, isCursor, onComment }: LineProps): JSX.Element {
  const { sign, before, after, file } = line;
  const label = `Comment on ${after ? `line ${after}` : `removed line ${before}`} of ${file.path}`;
  return (
    <div className="diff-line" data-sign={sign} data-cursor={isCursor}>
      <button tabIndex={-1} aria-label={label} onClick={onComment}>
        <span>{before}</span>
        <span>{after}</span>
        <Plus />
      </button>
      <code>
        <DiffCode line={line} />
      </code>
    </div>
  );
}

interface CommentFormProps {
  text: string;
  onChange(text: string): void;
  onDone(): void;
}

/** Keeps each keystroke, since a row that scrolls out of sight leaves the page. */
function CommentForm({ text, onChange, onDone }: CommentFormProps): JSX.Element {
  return (
    <div className="comment">
      <form
        className="composer"
        onKeyDown={({ key }) => key === 'Escape' && onDone()}
        onSubmit={(event) => {
          event.preventDefault();
          onDone();
        }}
      >
        <TextArea
          autoFocus
          aria-label="Comment"
          placeholder="What should change here?"
          defaultValue={text}
          onChange={(event) => onChange(event.target.value)}
        />
        <button type="submit" className="button primary">
          Done
        </button>
      </form>
    </div>
  );
}

interface CommentProps {
  text: string;
  onEdit(): void;
  onRemove(): void;
}

function Comment({ text, onEdit, onRemove }: CommentProps): JSX.Element {
  return (
    <div className="comment">
      <div className="saved">
        <MessageSquare />
        <button title="Edit" onClick={onEdit}>
          {text}
        </button>
        <button className="button quiet square" aria-label="Remove this comment" onClick={onRemove}>
          <Trash2 />
        </button>
      </div>
    </div>
  );
}
