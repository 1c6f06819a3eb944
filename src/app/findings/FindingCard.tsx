import { memo, useEffect, useRef, type ReactElement } from 'react';
import type { Finding } from '../../checks/check';
import { lazily } from '../lazy';
import { focusFinding } from '../state/navigation';

const FindingDetails = lazily(() => import('./FindingDetails'), 'FindingDetails');

export const FindingCard = memo(function FindingCard({
  finding,
  number,
  isOpen,
}: {
  finding: Finding;
  number: number;
  isOpen: boolean;
}): ReactElement {
  const card = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) card.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  const { severity, title, message } = finding;
  return (
    <li ref={card} className={`finding ${severity}`} aria-current={isOpen || undefined}>
      <button className="summary" aria-expanded={isOpen} onClick={() => focusFinding(isOpen ? undefined : finding)}>
        <span className="badge">{number}</span>
        <strong>{title}</strong>
        <span className="severity">{severity}</span>
        <span className="message">{message}</span>
      </button>
      {isOpen && <FindingDetails finding={finding} number={number} />}
    </li>
  );
});
