import { useMemo, useState, type ReactElement } from 'react';
import { entriesOf, outlineOf, type Entry } from '../../analysis/entries';
import { counted } from '../../basics/wording';
import { useFindings } from '../state/findings';
import { useEditor } from '../state/store';
import { FindingCard, FoldedCards, holdsFocus } from './FindingCard';

const pageSize = 30;
/** A group of more findings than this starts folded. */
const mostUnfolded = 3;

const Group = ({ heading, findings }: Entry): ReactElement => (
  <li className="finding-group">
    <strong>{heading?.title}</strong>
    <p>{heading?.message}</p>
    <FoldedCards
      summary={counted(findings.length, 'finding')}
      findings={findings}
      startsOpen={findings.length <= mostUnfolded}
    />
  </li>
);

export function FindingList(): ReactElement {
  const findings = useFindings((state) => state.findings);
  const entries = useMemo(() => entriesOf(outlineOf(findings).leading), [findings]);
  const focus = useEditor((state) => state.focus);
  const focused =
    focus === undefined
      ? -1
      : entries.findIndex((entry) => entry.findings.some((one) => holdsFocus(findings, one, focus)));
  const [chosen, setChosen] = useState({ page: 0, focused });
  const wanted = focused >= 0 && focused !== chosen.focused ? Math.floor(focused / pageSize) : chosen.page;
  const lastPage = Math.max(0, Math.ceil(entries.length / pageSize) - 1);
  const page = Math.min(wanted, lastPage);
  if (focused !== chosen.focused) setChosen({ page, focused });
  const first = page * pageSize;
  return (
    <>
      <ol className="finding-list">
        {entries
          .slice(first, first + pageSize)
          .map((entry) =>
            entry.heading ? (
              <Group key={`group ${entry.findings[0].fingerprint}`} {...entry} />
            ) : (
              <FindingCard key={entry.findings[0].fingerprint} finding={entry.findings[0]} />
            ),
          )}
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
