import { convert as convertSource, type LanguageId } from '../formats';
import { Refusal } from '../model/rules';
import { printedLine } from './files';
import { deliver, type OneDiagramFlags, openDiagram, refuse } from './one-file';

export interface ConvertFlags extends OneDiagramFlags {
  readonly to: LanguageId;
}

/** Returns the exit status. What the target cannot express is listed on standard error. */
export async function convert(path: string, flags: ConvertFlags): Promise<number> {
  const opened = openDiagram(path, flags);
  if (typeof opened === 'number') return opened;
  try {
    const { text, lost } = convertSource(
      opened.source,
      flags.to,
      flags.diagram === undefined ? undefined : opened.diagram,
    );
    if (lost.length > 0) process.stderr.write(printedLine(`Left out: ${lost.join(', ')}.`));
    return await deliver(text, flags);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refuse(error.message, path);
  }
}
