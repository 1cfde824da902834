import { ArrowUpRight, Keyboard, Plus, TriangleAlert, X } from 'lucide-react';
import { type JSX, lazy, Suspense, useCallback, useEffect, useState } from 'react';
import { Route, Switch } from 'wouter';
import { useKeys } from '../state/hooks.ts';
import { NoticeContext, useDefaults } from '../state/server.ts';
import { NewRunDialog } from './new-run.tsx';
import { Message } from './parts.tsx';
import { RunList } from './run-list.tsx';
import { ShortcutsDialog } from './shortcuts.tsx';
import { TopBar } from './top-bar.tsx';

// Loaded apart, so that the list waits for neither the Markdown renderer nor the highlighter.
const RunPage = lazy(async () => ({ default: (await import('./run-page.tsx')).RunPage }));

const noticeMilliseconds = 8000;

export function App(): JSX.Element {
  const [notice, setNotice] = useState<{ text: string; isError: boolean }>();
  const notify = useCallback((text: string, isError = false) => setNotice({ text, isError }), []);
  const [isStarting, setIsStarting] = useState(false);
  const historyUrl = useDefaults()?.historyUrl;
  const openForm = (): void => setIsStarting(true);
  const [showsKeys, setShowsKeys] = useState(false);
  useKeys({ n: openForm, '?': () => setShowsKeys(true) });
  useEffect(() => {
    if (!notice || notice.isError) return undefined;
    const timer = setTimeout(() => setNotice(undefined), noticeMilliseconds);
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <NoticeContext value={notify}>
      <TopBar page="runs">
        <button
          className="button quiet square wide-only"
          aria-label="Keyboard"
          title="Keyboard (?)"
          onClick={() => setShowsKeys(true)}
        >
          <Keyboard />
        </button>
        {historyUrl && (
          <a className="button quiet wide-only" href={historyUrl} target="_blank" rel="noreferrer">
            Temporal
            <ArrowUpRight />
          </a>
        )}
        <button className="button primary" aria-keyshortcuts="n" onClick={openForm}>
          <Plus />
          New run
        </button>
      </TopBar>
      <Suspense>
        <Switch>
          <Route path="/runs/:id/:tab?">
            {({ id, tab }) => <RunPage key={id} id={id} tab={tab} />}
          </Route>
          <Route>
            <RunList onNew={openForm} />
          </Route>
        </Switch>
      </Suspense>
      {isStarting && <NewRunDialog onClose={() => setIsStarting(false)} />}
      {showsKeys && <ShortcutsDialog onClose={() => setShowsKeys(false)} />}
      <div className="notices" role="status">
        {notice && (
          <p className="notice" role={notice.isError ? 'alert' : undefined}>
            {notice.isError && <TriangleAlert />}
            <span>
              <Message text={notice.text} />
            </span>
            <button aria-label="Dismiss" onClick={() => setNotice(undefined)}>
              <X />
            </button>
          </p>
        )}
      </div>
    </NoticeContext>
  );
}
