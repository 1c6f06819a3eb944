import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { outlineOf, reasonText, shownConsequence } from '../../analysis/entries';
import { counted } from '../../basics/wording';
import type { Finding } from '../../checks/check';
import { mayHaveFixes } from '../../fixes/verdict';
import { IconButton } from '../controls/IconButton';
import { Modal } from '../controls/Modal';
import { lazily } from '../lazy';
import { useFindings } from '../state/findings';
import { diagramOf, editor, setEditor, useEditor } from '../state/store';
import { Contracts, FixSlide, placesOf, PlaceSlide, WitnessSlide, type SlideProps } from './slides';
import { Summary } from './Summary';

const WhatIf = lazily(() => import('../what-if/WhatIf'), 'WhatIf');

interface Part {
  readonly name: string;
  /** The finding whose sentence heads it. */
  readonly shown: Finding;
  readonly slide: ReactElement;
}

function partsOf(props: SlideProps, consequence: Finding | undefined): Part[] {
  const { document, finding } = props;
  const part = (name: string, slide: ReactElement, shown = finding): Part => ({ name, shown, slide });
  return [
    ...placesOf(document, finding).map((_, place) =>
      part(place > 0 ? `Place ${place + 1}` : 'Place', <PlaceSlide {...props} place={place} />),
    ),
    ...(finding.hasWitness ? [part('Witness', <WitnessSlide {...props} />)] : []),
    ...(consequence ? [part('Consequence', <WitnessSlide {...props} finding={consequence} />, consequence)] : []),
    ...(mayHaveFixes(finding) ? [part('Fix', <FixSlide {...props} />)] : []),
  ];
}

/** Walks through the findings, and ends with a summary and the what-if table. */
export function Presentation(): ReactElement {
  const document = useEditor((state) => state.source.document);
  const all = useFindings((state) => state.findings);
  // A note is presented only if it was picked, or if all of them are asked for.
  const [selected, setSelected] = useState(editor().focus);
  const [hasNotes, setHasNotes] = useState(false);
  const findings = useMemo(() => {
    const leading = new Set(outlineOf(all).leading.filter(({ severity }) => hasNotes || severity !== 'note'));
    return all.filter((finding) => leading.has(finding) || finding.fingerprint === selected);
  }, [all, selected, hasNotes]);
  const noteCount = outlineOf(all).leading.filter(({ severity }) => severity === 'note').length;
  // A search that ends can add findings, so the place is kept by fingerprint.
  const [place, setPlace] = useState<{ fingerprint?: string; step: number; isWhatIf?: boolean }>({
    fingerprint: selected,
    step: 0,
  });
  const found = findings.findIndex(({ fingerprint }) => fingerprint === place.fingerprint);
  const diagram = useEditor(diagramOf);
  const { isWhatIf = false } = place;
  const index = place.step < 0 ? findings.length : Math.max(0, found);
  const finding = findings.at(index);
  const consequence = finding && shownConsequence(all, finding);
  const parts = finding ? partsOf({ document, finding, number: all.indexOf(finding) + 1 }, consequence) : [];
  const step = Math.max(0, Math.min(place.step, parts.length - 1));
  const goTo = (target: number, part = 0): void => {
    if (target >= 0)
      setPlace(target < findings.length ? { fingerprint: findings[target].fingerprint, step: part } : { step: -1 });
  };
  const showWhatIf = (): void => setPlace({ step: -1, isWhatIf: diagram !== undefined });
  const forward = (): void => {
    if (!finding) showWhatIf();
    else if (step + 1 < parts.length) goTo(index, step + 1);
    else goTo(index + 1);
  };
  const back = (): void => {
    if (isWhatIf) goTo(index);
    else if (step > 0) goTo(index, step - 1);
    else goTo(index - 1, Infinity);
  };

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      // The table scrolls with these.
      if (isWhatIf && ['ArrowDown', 'ArrowUp'].includes(event.key)) return;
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
      if (!act) return;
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

  const pick = ({ fingerprint }: Finding): void => {
    setSelected(fingerprint);
    setPlace({ fingerprint, step: 0 });
  };
  const { shown, slide } = parts.at(step) ?? {};
  const tools = (
    <>
      {parts.map(({ name }, at) => (
        <button key={name} aria-pressed={at === step} onClick={() => goTo(index, at)}>
          {name}
        </button>
      ))}
      {!finding && diagram && (
        <button aria-pressed={isWhatIf} onClick={isWhatIf ? back : showWhatIf}>
          What if
        </button>
      )}
      {noteCount > 0 && (
        <>
          {finding && <span className="divider" />}
          <button aria-pressed={hasNotes} onClick={() => setHasNotes(!hasNotes)}>
            With {counted(noteCount, 'note')}
          </button>
        </>
      )}
      <span className="divider" />
      <IconButton
        icon={ChevronLeft}
        label="Back"
        keys="←"
        disabled={index === 0 && step === 0 && !isWhatIf}
        onClick={back}
      />
      <IconButton
        icon={ChevronRight}
        label="Next"
        keys="→"
        disabled={!finding && (isWhatIf || !diagram)}
        onClick={forward}
      />
    </>
  );
  return (
    <Modal
      kind="presentation"
      title={
        finding
          ? `${index + 1} of ${findings.length}: ${finding.title}`
          : isWhatIf
            ? `What if, in ${diagram?.name}`
            : 'Summary'
      }
      tools={tools}
    >
      {finding && shown ? (
        <>
          <p className="sentence" role="status">
            <strong className={shown.severity}>{shown.severity}</strong> {shown.message}{' '}
            {reasonText(shown) ?? shown.assumes?.sentence}
          </p>
          <Contracts document={document} finding={shown} />
          <div key={`${finding.fingerprint} ${step}`} className="run">
            {slide}
          </div>
        </>
      ) : isWhatIf && diagram ? (
        <WhatIf diagram={diagram} isPresented />
      ) : (
        <Summary document={document} onPick={pick} />
      )}
    </Modal>
  );
}
