import { useState, type ReactElement } from 'react';
import { assumedHeading, type Assumed } from '../../analysis/entries';
import { groupBy } from '../../basics/collections';
import { counted } from '../../basics/wording';
import type { Finding } from '../../checks/check';
import { assumptionIds, assumptionTitles, type AssumptionId } from '../../model/assumptions';
import type { Diagram } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import { endsOf, withReply, withTrigger } from '../../model/omissions';
import { answerTo } from '../../model/reading';
import { withAnswer } from '../../model/reading-edits';
import { diagramFinder, diagramHolding } from '../../model/references';
import { attempt } from '../../model/well-formed';
import { edit } from '../state/edit';
import { showElement } from '../state/navigation';
import { diagramOf, editor, notify, useEditor } from '../state/store';
import { FoldedCards } from './FindingCard';

/** How many assumptions, or sentences of one, are shown before the user asks for more. */
const firstShown = 5;

function answer(name: string, id: AssumptionId, isSo?: boolean): void {
  const diagram = diagramFinder(editor().source.document)(name);
  if (diagram) edit((document) => withAnswer(document, diagram, id, isSo));
}

const omissions: Partial<Record<AssumptionId, { noun: string; draw: typeof withTrigger }>> = {
  'call-blocks': { noun: 'reply', draw: withReply },
  'undrawn-trigger': { noun: 'trigger', draw: withTrigger },
};

function DrawButton({ finding: { assumes, marks } }: { finding: Finding }): ReactElement | null {
  const send = assumes?.send;
  const chart = useEditor((state) => (send === undefined ? undefined : diagramHolding(state.source.document, send)));
  const omission = assumes && omissions[assumes.id];
  if (!omission || send === undefined || chart?.kind !== 'chart' || !endsOf(chart, send)) return null;
  const draw = (): void => {
    const drawn = attempt(() => omission.draw(chart, send, marks.rivals?.[0]));
    if (!drawn) return notify(`The ${omission.noun} does not fit there. Draw it by hand.`);
    showElement(send);
    edit((document) => replaceDiagram(document, drawn.chart), { select: drawn.added, name: drawn.added[0] });
  };
  return (
    <button className="link" onClick={draw}>
      Draw the {omission.noun}
    </button>
  );
}

function Shortened({ items, noun }: { items: ReactElement[]; noun: string }): ReactElement {
  const [count, setCount] = useState(firstShown);
  return (
    <ul>
      {items.slice(0, count)}
      {items.length > count && (
        <li>
          <button className="link" onClick={() => setCount(count * 4)}>
            {counted(items.length - count, `more ${noun}`)}
          </button>
        </li>
      )}
    </ul>
  );
}

function Assumption({ assumed, isNamed }: { assumed: Assumed; isNamed: boolean }): ReactElement {
  const { id, title, diagram, isConfirmed, findings } = assumed;
  const sentences = [...groupBy(findings, ({ assumes }) => assumes?.sentence)].map(([sentence, [first]]) => (
    <li key={sentence}>
      {sentence} <DrawButton finding={first} />
    </li>
  ));
  return (
    <li className="assumption" aria-label={title}>
      <strong>{title}</strong>
      {isNamed && <span className="muted"> in {diagram}</span>}
      {!isConfirmed && <Shortened items={sentences} noun="case" />}
      {isConfirmed ? (
        <p className="row">
          <span className="muted">The file says that it is so.</span>
          <button onClick={() => answer(diagram, id)}>Take back</button>
        </p>
      ) : (
        <p className="row">
          <button title="Write that into the file" onClick={() => answer(diagram, id, true)}>
            It is so
          </button>
          <button title="Make its findings warnings" onClick={() => answer(diagram, id, false)}>
            It is not
          </button>
        </p>
      )}
      <FoldedCards summary={`If not: ${counted(findings.length, 'finding')}`} findings={findings} />
    </li>
  );
}

const Doubt = ({ id, diagram }: { id: AssumptionId; diagram: Diagram }): ReactElement => (
  <p className="assumption row">
    <span className="muted">Not assumed: {assumptionTitles[id].toLowerCase()}.</span>
    <button onClick={() => answer(diagram.name, id)}>Take back</button>
  </p>
);

/** What must be true for a sketch's other findings to be harmless, and what the open diagram denies. */
export function Assumptions({ assumed }: { assumed: readonly Assumed[] }): ReactElement {
  const document = useEditor((state) => state.source.document);
  const diagram = useEditor(diagramOf);
  const isNamed = document.diagrams.length > 1;
  const items = assumed.map((one) => <Assumption key={`${one.id} ${one.diagram}`} assumed={one} isNamed={isNamed} />);
  return (
    <section className="assumptions" aria-label="Assumptions">
      {assumed.length > 0 && <h3>{assumedHeading(document)}</h3>}
      <Shortened items={items} noun="assumption" />
      {diagram &&
        assumptionIds
          .filter((id) => answerTo(document, diagram, id) === false)
          .map((id) => <Doubt key={id} id={id} diagram={diagram} />)}
    </section>
  );
}
