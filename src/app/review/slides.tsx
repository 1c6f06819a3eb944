import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { architectureText, assumptions } from '../../analysis/assumptions';
import type { Finding } from '../../checks/check';
import type { Offer } from '../../fixes/offer';
import { offered, verdictText } from '../../fixes/verdict';
import type { Document } from '../../model/document';
import { diagramHolding } from '../../model/references';
import { partWith } from '../../model/scopes';
import { diagramsMarked, findingOverlay, markedIds, proposalOverlay } from '../../render/marks';
import { DiagramView } from '../canvas/DiagramView';
import { projectorScale } from '../canvas/use-camera';
import { noFix, writable } from '../findings/writable';
import { Player } from '../runs/Player';
import { useEditor } from '../state/store';
import { useTask } from '../state/tasks';
import { useWitness } from '../state/use-answer';

// What a presentation shows of one finding.

export interface SlideProps {
  readonly document: Document;
  readonly finding: Finding;
  readonly number: number;
}

export function PlaceSlide({
  document,
  finding,
  number,
  scale = projectorScale,
}: SlideProps & { scale?: number }): ReactElement {
  const overlay = useMemo(() => findingOverlay(finding, number), [finding, number]);
  const reveal = useMemo(() => [...markedIds(finding.marks), ...(finding.marks.path?.slice(-1) ?? [])], [finding]);
  return (
    <div className="places">
      {diagramsMarked(document, finding.marks).map((diagram) => (
        <Pane key={diagram.id} title={diagram.name}>
          <DiagramView {...{ document, diagram, overlay, reveal }} mostOpening={scale} />
        </Pane>
      ))}
    </div>
  );
}

export function Pane({
  title,
  remark,
  children,
}: {
  title: string;
  remark?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <section className="pane" aria-label={title}>
      <h3>
        {title} {remark && <span className="muted">{remark}</span>}
      </h3>
      {children}
    </section>
  );
}

export function WitnessSlide({ finding, number }: SlideProps): ReactElement {
  const { answer: witness, reason } = useWitness(finding) ?? {};
  if (!witness) return <p className="slide-remark">{reason && `There is no witness, because ${reason}.`}</p>;
  return (
    <div className="pane">
      {!finding.message.includes(witness.caption) && <p className="slide-remark">{witness.caption}</p>}
      <Player {...{ witness, finding, number }} autoplay isPresented />
    </div>
  );
}

function BeforeAndAfter({ document, finding, number, offer }: SlideProps & { offer: Offer }): ReactElement {
  const after = useMemo(() => offered(document, offer), [document, offer]);
  const overlays = useMemo(
    () => [findingOverlay(finding, number), proposalOverlay(offer.touched, offer.brings)],
    [finding, number, offer],
  );
  const reveals = useMemo(() => [markedIds(finding.marks), offer.touched.slice(0, 4)], [finding, offer]);
  const marked = diagramsMarked(document, finding.marks);
  const changed = offer.touched.flatMap((id) => diagramHolding(after, id) ?? []);
  const shown = changed.find(({ id }) => marked.some((one) => one.id === id)) ?? changed.at(0) ?? marked[0];
  const diagrams = [document.diagrams.find(({ id }) => id === shown.id) ?? marked[0], shown];
  const assumed = [document, after].map((one) => assumptions(one, shown));
  return (
    <div className="side-by-side">
      {['Before', 'After'].map((title, side) => (
        <Pane
          key={title}
          title={`${title}: ${diagrams[side].name}`}
          remark={
            assumed[0] === assumed[1]
              ? undefined
              : architectureText(partWith([document, after][side], shown).architecture)
          }
        >
          <DiagramView
            document={[document, after][side]}
            diagram={diagrams[side]}
            overlay={overlays[side]}
            reveal={reveals[side]}
            mostOpening={projectorScale}
          />
        </Pane>
      ))}
    </div>
  );
}

export function FixSlide(props: SlideProps): ReactElement {
  const { answer, reason } = useTask('fixes', props.document, props.finding.fingerprint);
  const source = useEditor((state) => state.source);
  const offers = useMemo(() => answer && writable(source, answer), [source, answer]);
  const [index, setIndex] = useState(0);
  const offer = offers?.at(index);
  if (!offers || !offer)
    return (
      <p className="slide-remark">
        {offers ? noFix : reason ? `No fix was tried, because ${reason}.` : 'Trying fixes…'}
      </p>
    );
  return (
    <div className="pane">
      <p className="slide-remark row">
        <span>
          <strong>{offer.title}.</strong> {offer.condition} {verdictText(offer) || 'It brings no new finding.'}
        </span>
        {offers.length > 1 && (
          <button onClick={() => setIndex((index + 1) % offers.length)}>
            Another fix ({index + 1} of {offers.length})
          </button>
        )}
      </p>
      <BeforeAndAfter key={index} {...props} offer={offer} />
    </div>
  );
}
