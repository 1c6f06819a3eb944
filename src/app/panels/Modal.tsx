import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { setEditor } from '../state/store';
import { IconButton } from './IconButton';

interface Props {
  readonly title: string;
  readonly wide?: boolean;
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

export function Modal({ title, wide, tools, children }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  // The contents wait until the dialog is open, since they measure themselves.
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    setOpen(true);
  }, []);
  return (
    <dialog
      ref={dialog}
      className={wide ? 'modal wide' : 'modal'}
      aria-label={title}
      onClose={() => setEditor({ dialog: undefined })}
    >
      <header>
        <h2 className="ellipsis">{title}</h2>
        {tools}
        <IconButton icon={X} label="Close" keys="escape" onClick={() => dialog.current?.close()} />
      </header>
      {isOpen && children}
    </dialog>
  );
}
