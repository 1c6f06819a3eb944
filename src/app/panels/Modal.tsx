import { X } from 'lucide-react';
import { useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { setEditor } from '../state/store';
import { Hint } from './Hint';
import { IconButton } from './IconButton';

interface Props {
  readonly title: string;
  readonly kind?: 'wide' | 'presentation' | 'palette';
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

export function Modal({ title, kind, tools, children }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  // The contents wait until the dialog is open, since they measure themselves.
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    setEditor({ notice: undefined });
    setOpen(true);
  }, []);
  return (
    <dialog
      ref={dialog}
      className={`modal ${kind ?? ''}`}
      aria-label={title}
      onClose={() => setEditor({ dialog: undefined })}
    >
      <header>
        <h2 className="ellipsis">{title}</h2>
        {tools}
        <IconButton icon={X} label="Close" keys="escape" onClick={() => dialog.current?.close()} />
      </header>
      {isOpen && children}
      <div className="dock">
        <Hint />
      </div>
    </dialog>
  );
}
