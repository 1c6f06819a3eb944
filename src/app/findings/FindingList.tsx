import { useMemo, useState, type ReactElement } from 'react';
import { withBlockingCalls } from '../../analysis/blocking-calls';
import { entriesOf, type Entry } from '../../analysis/entries';
import { counted } from '../../basics/wording';
import { edit } from '../state/edit';
import { useFindings, useFocusedFinding } from '../state/findings';
import { FindingCard } from './FindingCard';

const pageSize = 30;
/** A group of more findings than this starts folded. */
const mostUnfolded = 3;

function Group({
  entry: { heading, isQuestion },
  cards,
  hasFocus,
}: {
  entry: Entry;
  cards: ReactElement[];
  hasFocus: boolean;
}): ReactElement {
  const [isOpen, setOpen] = useState(cards.length <= mostUnfolded);
  const block = (): boolean =>
    edit((document) => withBlockingCalls(document, useFindings.getState().question?.calls ?? []));
  return (
    <li className="finding-group">
      <strong>{heading?.title}</strong>
      <p>{heading?.message}</p>
      {isQuestion && <button onClick={block}>Yes, they block</button>}
      <details open={isOpen || hasFocus} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>{counted(cards.length, 'finding')}</summary>
        {(isOpen || hasFocus) && <ol className="finding-list">{cards}</ol>}
      </details>
    </li>
  );
}

export function FindingList(): ReactElement {
  const findings = useFindings((state) => state.findings);
  const question = useFindings((state) => state.question);
  const entries = useMemo(() => entriesOf({ findings, question }), [findings, question]);
  const numbers = useMemo(() => new Map(findings.map((finding, index) => [finding, index + 1])), [findings]);
  const focus = useFocusedFinding();
  const focused = focus ? entries.findIndex((entry) => entry.findings.includes(focus.finding)) : -1;
  const [chosen, setChosen] = useState({ page: 0, focused });
  const wanted = focused >= 0 && focused !== chosen.focused ? Math.floor(focused / pageSize) : chosen.page;
  const lastPage = Math.max(0, Math.ceil(entries.length / pageSize) - 1);
  const page = Math.min(wanted, lastPage);
  if (focused !== chosen.focused) setChosen({ page, focused });
  const first = page * pageSize;
  return (
    <>
      <ol className="finding-list">
        {entries.slice(first, first + pageSize).map((entry) => {
          const cards = entry.findings.map((finding) => (
            <FindingCard
              key={finding.fingerprint}
              finding={finding}
              number={numbers.get(finding) ?? 0}
              isOpen={finding === focus?.finding}
            />
          ));
          return entry.heading ? (
            <Group
              key={`group ${entry.findings[0].fingerprint}`}
              entry={entry}
              cards={cards}
              hasFocus={entry === entries[focused]}
            />
          ) : (
            cards[0]
          );
        })}
      </ol>
      {lastPage > 0 && (
        <div className="row pages">
          <button disabled={page === 0} onClick={() => setChosen({ page: page - 1, focused })}>
            Previous
          </button>
          <span className="muted">
            {first + 1}–{Math.min(entries.length, first + pageSize)} of {entries.length}
          </span>
          <button disabled={page === lastPage} onClick={() => setChosen({ page: page + 1, focused })}>
            Next
          </button>
        </div>
      )}
    </>
  );
}
