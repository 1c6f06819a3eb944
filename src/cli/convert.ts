import { convert, type ConvertOptions } from '../library/convert';
import { inputAt, printedLine } from './files';
import { deliver, type OneDiagramFlags } from './one-file';

export type ConvertFlags = ConvertOptions & OneDiagramFlags;

/** Returns the exit status. What the target cannot express is listed on standard error. */
export function convertCommand(path: string, flags: ConvertFlags): Promise<number> {
  const { text, lost } = convert(inputAt(path), flags);
  if (lost.length > 0) process.stderr.write(printedLine(`Left out: ${lost.join(', ')}.`));
  return deliver(text, flags);
}
