import { type JSX, type ReactNode, useEffect, useId, useRef } from 'react';

interface ModalProps {
  title: string;
  children: ReactNode;
  /** Buttons that stand after Cancel. */
  actions?: ReactNode;
  onClose(): void;
}

export function Modal({ title, children, actions, onClose }: ModalProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
      <form method="dialog">
        <button className="button quiet">Cancel</button>
        {actions}
      </form>
    </dialog>
  );
}
