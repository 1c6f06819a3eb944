import { type ReactElement, useEffect, useMemo, useRef } from 'react';
import type { Finding, Witness } from '../../checks/check';
import { enclosing } from '../../layout/box';
import { layoutChart } from '../../layout/chart';
import { extentOf } from '../../layout/chart-places';
import { witnessOverlay } from '../../render/marks';
import { witnessSheet } from '../../render/sheet';
import { ChartView } from '../canvas/chart/ChartView';
import { useCamera } from '../canvas/use-camera';
import { ZoomBar } from '../canvas/ZoomBar';
import { exportPicture } from '../files/export';
import { useFocusedFinding } from '../state/findings';
import { editor } from '../state/store';
import { useWitness } from './FindingCard';
import { Modal } from './Modal';

function WitnessCanvas({
  witness,
  finding,
  number,
}: {
  witness: Witness;
  finding: Finding;
  number: number;
}): ReactElement {
  const svg = useRef<SVGSVGElement>(null);
  const geometry = layoutChart(witness.chart);
  const camera = useCamera(svg, geometry.bounds, true);
  const overlay = useMemo(() => witnessOverlay(witness.marks, finding.severity, number), [witness, finding, number]);
  const { controls } = camera;
  useEffect(() => {
    const box = enclosing([...overlay.marks.keys()].flatMap((id) => extentOf(geometry, id) ?? []));
    const frame = requestAnimationFrame(() => box && controls.reveal(box, geometry.headHeight));
    return () => cancelAnimationFrame(frame);
  }, [controls, geometry, overlay]);
  return (
    <div className="board">
      <svg ref={svg} className="canvas pannable" role="img" aria-label={`Witness: ${witness.caption}`}>
        <ChartView geometry={geometry} camera={camera} overlay={overlay} />
      </svg>
      <ZoomBar camera={camera} />
    </div>
  );
}

export function WitnessDialog(): ReactElement {
  const focused = useFocusedFinding();
  const witness = useWitness(focused?.finding.fingerprint ?? '')?.answer;
  const exports =
    focused &&
    witness &&
    (['svg', 'png'] as const).map((destination) => (
      <button
        key={destination}
        onClick={() =>
          exportPicture(witnessSheet(editor().source.document, witness, focused.finding, focused.number), destination)
        }
      >
        Export {destination.toUpperCase()}
      </button>
    ));
  return (
    <Modal wide title={focused?.finding.title ?? 'Witness'} tools={exports}>
      <p className="caption">{witness?.caption}</p>
      {focused && witness && <WitnessCanvas witness={witness} {...focused} />}
    </Modal>
  );
}
