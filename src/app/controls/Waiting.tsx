import { LoaderCircle } from 'lucide-react';
import type { ReactElement } from 'react';

/** Work that is under way, or why it failed. */
export function Waiting({
  text,
  failure,
  onCancel,
}: {
  text: string;
  failure?: string;
  onCancel?(): void;
}): ReactElement {
  return (
    <p className={failure ? 'banner caution' : 'banner'}>
      {!failure && <LoaderCircle size={15} className="spinning" />}
      <span>{failure ?? text}</span>
      {onCancel && <button onClick={onCancel}>{failure ? 'Back' : 'Cancel'}</button>}
    </p>
  );
}
