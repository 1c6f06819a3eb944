import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { assumptions } from '../../analysis/assumptions';
import {
  cleanVerdict,
  outlineCounts,
  outlineOf,
  reasonText,
  sentencesOf,
  shownConsequence,
} from '../../analysis/entries';
import { unfinishedSentences } from '../../analysis/results';
import { counted, listed } from '../../basics/wording';
import type { Finding } from '../../checks/check';
import { mayHaveFixes } from '../../fixes/verdict';
import type { Document } from '../../model/document';
import { overlayOf } from '../../render/marks';
import { DiagramView } from '../canvas/DiagramView';
import { projectorScale } from '../canvas/use-camera';
import { IconButton } from '../controls/IconButton';
import { Modal } from '../controls/Modal';
import { useFindings } from '../state/findings';
import { diagramOf, editor, setEditor, useEditor } from '../state/store';
import { FixSlide, PlaceSlide, WitnessSlide } from './slides';

const slides = { Place: PlaceSlide, Witness: WitnessSlide, Consequence: WitnessSlide, Fix: FixSlide };
type Part = keyof typeof slides;

function partsOf(document: Document, finding: Finding, consequence: Finding | undefined): Part[] {
  const has = {
    Place: !document.protocols || !finding.hasWitness,
    Witness: finding.hasWitness,
    Consequence: consequence !== undefined,
    Fix: mayHaveFixes(finding),
  };
  return (Object.keys(slides) as Part[]).filter((part) => has[part]);
}

function Summary({ document }: { document: Document }): ReactElement {
  const { findings, accepted, incomplete, status, isSearching, interruption } = useFindings();
  const hasError = useEditor((state) => state.error !== undefined);
  const doubts = [
    ...(hasError ? ['The text has an error, so this is its last readable version.'] : []),
    ...(interruption ? [interruption] : status === 'checking' || isSearching ? ['The checks are still running.'] : []),
    ...unfinishedSentences(incomplete).map(([sentence]) => sentence),
  ];
  const diagram = useEditor(diagramOf);
  const outline = outlineOf(findings);
  const overlay = useMemo(() => overlayOf(findings), [findings]);
  return (
    <div className="run">
      {diagram && <DiagramView {...{ document, diagram, overlay }} mostOpening={projectorScale} />}
      <div className="closing">
        <h2>
          {outline.leading.length > 0
            ? listed(outlineCounts(outline))
            : doubts.length > 0
              ? 'No finding so far'
              : cleanVerdict(outline)}
        </h2>
        {outline.assumed.map((one) => {
          const [first, ...others] = sentencesOf(one);
          return (
            <p key={`${one.id} ${one.diagram}`}>
              <strong>
                {one.title}
                {document.diagrams.length > 1 && ` in ${one.diagram}`}.
              </strong>{' '}
              {first}
              {others.length > 0 && ` And ${counted(others.length, 'more case')}.`}
            </p>
          );
        })}
        {accepted.length > 0 && <p>{counted(accepted.length, 'accepted finding')}.</p>}
        {doubts.map((doubt) => (
          <p key={doubt} className="banner caution">
            {doubt}
          </p>
        ))}
        <p className="muted">{assumptions(document)}</p>
      </div>
    </div>
  );
}

/** Walks through the findings, and ends with a summary. */
export function Presentation(): ReactElement {
  const document = useEditor((state) => state.source.document);
  const all = useFindings((state) => state.findings);
  // A folded note is presented only if it was selected.
  const [selected] = useState(editor().focus);
  const findings = useMemo(() => {
    const leading = new Set(outlineOf(all).leading);
    return all.filter((finding) => leading.has(finding) || finding.fingerprint === selected);
  }, [all, selected]);
  // A search that ends can add findings, so the place is kept by fingerprint.
  const [place, setPlace] = useState<{ fingerprint?: string; step: number }>({ fingerprint: selected, step: 0 });
  const found = findings.findIndex(({ fingerprint }) => fingerprint === place.fingerprint);
  const index = place.step < 0 ? findings.length : Math.max(0, found);
  const finding = findings.at(index);
  const consequence = finding && shownConsequence(all, finding);
  const parts = finding ? partsOf(document, finding, consequence) : [];
  const step = Math.max(0, Math.min(place.step, parts.length - 1));
  const goTo = (target: number, part = 0): void => {
    if (target >= 0)
      setPlace(target < findings.length ? { fingerprint: findings[target].fingerprint, step: part } : { step: -1 });
  };
  const forward = (): void => (step + 1 < parts.length ? goTo(index, step + 1) : goTo(index + 1));
  const back = (): void => (step > 0 ? goTo(index, step - 1) : goTo(index - 1, Infinity));

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const act = {
        ArrowRight: forward,
        PageDown: forward,
        ArrowLeft: back,
        PageUp: back,
        ArrowDown: () => goTo(index + 1),
        ArrowUp: () => goTo(index - 1),
        Home: () => goTo(0),
        End: () => goTo(Infinity),
      }[event.key];
      if (!act || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      act();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
  useEffect(() => {
    const page = window.document;
    // In full screen the browser keeps Escape for itself.
    const onChange = (): void => void (page.fullscreenElement ?? setEditor({ dialog: undefined }));
    page.addEventListener('fullscreenchange', onChange);
    return () => {
      page.removeEventListener('fullscreenchange', onChange);
      if (page.fullscreenElement) void page.exitFullscreen();
    };
  }, []);

  const Slide = slides[parts[step]];
  const shown = parts[step] === 'Consequence' ? consequence : finding;
  const tools = (
    <>
      {parts.map((part, at) => (
        <button key={part} aria-pressed={at === step} onClick={() => goTo(index, at)}>
          {part}
        </button>
      ))}
      <span className="divider" />
      <IconButton icon={ChevronLeft} label="Back" keys="←" disabled={index === 0 && step === 0} onClick={back} />
      <IconButton icon={ChevronRight} label="Next" keys="→" disabled={!finding} onClick={forward} />
    </>
  );
  return (
    <Modal
      kind="presentation"
      title={finding ? `${index + 1} of ${findings.length}: ${finding.title}` : 'Summary'}
      tools={tools}
    >
      {finding && shown ? (
        <>
          <p className="sentence" role="status">
            <strong className={shown.severity}>{shown.severity}</strong> {shown.message}{' '}
            {reasonText(shown) ?? shown.assumes?.sentence}
          </p>
          <div className="run">
            <Slide
              key={`${finding.fingerprint} ${step}`}
              document={document}
              finding={shown}
              number={all.indexOf(finding) + 1}
            />
          </div>
        </>
      ) : (
        <Summary document={document} />
      )}
    </Modal>
  );
}
