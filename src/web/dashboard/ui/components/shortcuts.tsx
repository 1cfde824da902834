import { type JSX, useEffect, useRef } from 'react';

/** By screen: what a key does, and the keys that do it. */
const shortcuts: Record<string, Record<string, string[]>> = {
  Anywhere: { 'New run': ['n'], 'Send a form': ['Ctrl+Enter'], 'This list': ['?'] },
  Runs: { Search: ['/'], 'Next, previous run': ['j', 'k'], 'Open it': ['Enter'] },
  'A run': { 'Its four tabs': ['1', '2', '3', '4'], 'Tell the agents': ['t'], 'All runs': ['u'] },
  Changes: { 'Next, previous line': ['j', 'k'], 'Next, previous file': [']', '['], Comment: ['c'] },
};

export function ShortcutsDialog({ onClose }: { onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label="Keyboard" onClose={onClose}>
      <form method="dialog">
        <h2>Keyboard</h2>
        <div className="shortcuts">
          {Object.entries(shortcuts).map(([screen, actions]) => (
            <section key={screen}>
              <h3>{screen}</h3>
              <dl>
                {Object.entries(actions).map(([action, keys]) => (
                  <div key={action}>
                    <dt>{action}</dt>
                    {keys.map((key) => (
                      <dd key={key}>
                        <kbd>{key}</kbd>
                      </dd>
                    ))}
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </div>
        <footer>
          <button className="button">Close</button>
        </footer>
      </form>
    </dialog>
  );
}
