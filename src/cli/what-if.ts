import { detailOf, mishaps, outcomeCounts, outcomeText, routeText } from '../analysis/what-if/table';
import { quoted } from '../basics/wording';
import type { Checked } from '../library/report';
import { printedLine, reportLine } from './files';

const mishapWidth = Math.max(...mishaps.map(({ length }) => length));

/** Labels and rules are too long for columns, so each answer has a line. */
export function* whatIfLines({ path, locate, whatIf }: Checked): Generator<string> {
  if (whatIf?.length === 0) yield printedLine(`${path}: what if: There is no chart or graph to ask about.`);
  for (const table of whatIf ?? []) {
    const { diagram, remarks, messages, answers } = table;
    for (const [row, message] of messages.entries()) {
      const title = `${quoted(message.label)}, ${routeText(message)}`;
      yield reportLine(path, locate(message.element, diagram), 'what if', title);
      for (const mishap of mishaps) {
        const answer = answers[row][mishap];
        const detail = detailOf(answer);
        yield printedLine(`    ${mishap.padEnd(mishapWidth)}  ${outcomeText(answer)}${detail ? `. ${detail}` : ''}`);
      }
    }
    const counts = messages.length > 0 ? [`In ${diagram}: ${outcomeCounts(table)}.`] : [];
    yield reportLine(path, locate(undefined, diagram), 'what if', [...counts, ...remarks].join(' '));
  }
}
