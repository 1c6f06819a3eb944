import type { ReactElement } from 'react';
import { ShortcutSheet } from './panels/ShortcutSheet';
import { diagramOf, useEditor } from './state/store';
import { MachineDialog } from './runs/MachineDialog';
import { SimulationDialog } from './runs/SimulationDialog';
import { WitnessDialog } from './runs/WitnessDialog';

export function Dialogs(): ReactElement | undefined {
  const dialog = useEditor((state) => state.dialog);
  const diagram = useEditor(diagramOf);
  if (dialog === 'shortcuts') return <ShortcutSheet />;
  if (dialog === 'witness' || dialog === 'playback') return <WitnessDialog autoplay={dialog === 'playback'} />;
  return (
    diagram && (dialog === 'simulation' ? <SimulationDialog diagram={diagram} /> : <MachineDialog diagram={diagram} />)
  );
}
