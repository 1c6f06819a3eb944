import type { ReactElement } from 'react';
import type { Finding } from '../../checks/check';
import { witnessSheet } from '../../render/sheet';
import { Modal } from '../controls/Modal';
import { useFocusedFinding } from '../state/findings';
import { showElement } from '../state/navigation';
import { editor, setEditor } from '../state/store';
import { useWitness } from '../state/use-answer';
import { Player } from './Player';
import { AddToDocument, ExportButtons } from './RunTools';

function FindingWitness(props: { finding: Finding; number: number; autoplay: boolean }): ReactElement {
  const { finding, number } = props;
  const { answer: witness, reason } = useWitness(finding) ?? {};
  const tools = witness && (
    <>
      {editor().source.document.protocols ? (
        <button
          onClick={() => {
            setEditor({ dialog: undefined });
            showElement(finding.element);
          }}
        >
          Show in the text
        </button>
      ) : (
        <AddToDocument chart={witness.chart} stem="Witness" />
      )}
      <ExportButtons picture={(palette) => witnessSheet(editor().source.document, witness, finding, number, palette)} />
    </>
  );
  return (
    <Modal kind="wide" title={finding.title} tools={tools}>
      <p className="caption">{witness?.caption ?? (reason && `There is no witness, because ${reason}.`)}</p>
      {witness && <Player witness={witness} {...props} />}
    </Modal>
  );
}

export function WitnessDialog({ autoplay }: { autoplay: boolean }): ReactElement {
  const focused = useFocusedFinding();
  return focused ? (
    <FindingWitness {...focused} autoplay={autoplay} />
  ) : (
    <Modal title="The finding is gone">{null}</Modal>
  );
}
