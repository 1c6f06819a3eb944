import { protocolOf } from '../analysis/derived-protocol';
import { convert as convertSource, type DocumentSource } from '../formats';
import type { Written } from '../formats/source';
import type { Diagram } from '../model/document';
import { lifelineNamesUnder } from '../model/references';
import { printedLine } from './files';
import { chosenDiagram, deliver, openSource, type OneDiagramFlags } from './one-file';

export interface ConvertFlags extends OneDiagramFlags {
  readonly to: string;
}

function asProtocols({ document }: DocumentSource, diagram: Diagram): Written {
  const components = lifelineNamesUnder(document, diagram).map((lifeline) =>
    protocolOf(document, diagram, lifeline, 'component'),
  );
  return { text: components.join(''), lost: ['channels, and events that involve no other lifeline'] };
}

/** Returns the exit status. What the target cannot express is listed on standard error. */
export function convert(path: string, flags: ConvertFlags): Promise<number> {
  const source = openSource(path);
  const diagram = chosenDiagram(source, flags.diagram, path);
  const { text, lost } =
    flags.to === 'bp'
      ? asProtocols(source, diagram)
      : convertSource(source, flags.to, flags.diagram === undefined ? undefined : diagram);
  if (lost.length > 0) process.stderr.write(printedLine(`Left out: ${lost.join(', ')}.`));
  return deliver(text, flags);
}
