import { type ReactElement, useState } from 'react';
import { accept, isAcceptable, reopen } from '../../analysis/acceptances';
import type { Finding } from '../../checks/check';
import { edit } from '../state/edit';
import { useFindings } from '../state/findings';
import { setEditor, useEditor } from '../state/store';
import { useDraft } from '../state/typing';

export function AcceptButton({ finding }: { finding: Finding }): ReactElement | null {
  const isOpen = useEditor((state) => state.accepting === finding.fingerprint);
  if (!isAcceptable(finding)) return null;
  return isOpen ? (
    <ReasonForm finding={finding} />
  ) : (
    <button onClick={() => setEditor({ accepting: finding.fingerprint })}>Accept…</button>
  );
}

const close = (): void => setEditor({ accepting: undefined });

function ReasonForm({ finding }: { finding: Finding }): ReactElement {
  const [reason, setReason] = useState('');
  const typed = reason.replace(/\s+/g, ' ').trim();
  const apply = (): void => {
    if (edit((document) => accept(document, finding, typed))) close();
  };
  useDraft({ isChanged: () => typed !== '', apply });
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        apply();
      }}
    >
      <input
        autoFocus
        aria-label="Why this is fine"
        placeholder="Why this is fine"
        value={reason}
        onChange={({ target }) => setReason(target.value)}
        onKeyDown={({ key }) => key === 'Escape' && close()}
      />
      <button disabled={typed === ''}>Accept</button>
    </form>
  );
}

export function AcceptedFindings(): ReactElement | null {
  const accepted = useFindings((state) => state.accepted);
  if (accepted.length === 0) return null;
  return (
    <details className="accepted">
      <summary>{accepted.length} accepted</summary>
      {accepted.slice(0, 200).map((finding) => (
        <p key={finding.fingerprint} className="banner">
          <span>
            <strong>{finding.title}.</strong> {finding.reason}
          </span>
          <button onClick={() => edit((document) => reopen(document, finding))}>Reopen</button>
        </p>
      ))}
    </details>
  );
}
