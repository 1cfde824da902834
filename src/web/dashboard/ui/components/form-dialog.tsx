import { type JSX, type ReactNode, type SubmitEvent, useEffect, useId, useRef } from 'react';
import { type Request, useAction } from '../state/server.ts';
import { Message } from './parts.tsx';

/** A form's fields by name, trimmed. Those left empty are absent. */
export type Fields = Record<string, string | undefined>;

interface FormDialogProps {
  title: string;
  /** The words on the button that submits it. */
  verb: string;
  isDanger?: boolean;
  /** The run that the request is for. */
  id?: string;
  toRequest(fields: Fields): Request;
  onDone?(): void;
  onClose(): void;
  children: ReactNode;
}

/** A modal form for one request. If that is refused, the form stays, with the reason. */
export function FormDialog(props: FormDialogProps): JSX.Element {
  const { title, verb, isDanger, id, toRequest, onDone, onClose, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const action = useAction(id, { showsOwnErrors: true });
  useEffect(() => dialog.current?.showModal(), []);

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget)]
      .map(([name, value]) => [name, String(value).trim()])
      .filter(([, value]) => value);
    action.mutateAsync(toRequest(Object.fromEntries(entries))).then(
      () => {
        onDone?.();
        dialog.current?.close();
      },
      // It is shown below.
      () => undefined,
    );
  }

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <footer>
          {action.error && (
            <p className="error" role="alert">
              <Message text={action.error.message} />
            </p>
          )}
          <button type="button" className="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
          <button
            type="submit"
            className={`button ${isDanger ? 'danger' : 'primary'}`}
            disabled={action.isPending}
            aria-busy={action.isPending}
          >
            {verb}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

export function Field({ label, children }: { label: string; children: ReactNode }): JSX.Element {
  return (
    <label className="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function toNumber(text: string | undefined): number | undefined {
  return text === undefined ? undefined : Number(text);
}
