import { askAboutCalls } from '../analysis/ask-about-calls';
import { assumptions } from '../analysis/assumptions';
import { entriesOf } from '../analysis/entries';
import { reportLines } from '../analysis/presentation';
import { severityCounts, type Incomplete } from '../analysis/results';
import { counted } from '../basics/wording';
import { mayHaveFixes, verdictText } from '../fixes/verdict';
import { errorsOf, type Unreadable } from '../library/read';
import { reportedFindings, reportOnUnreadable, reportWithoutFindings, type Checked } from '../library/report';
import { printedLine, reportLine } from './files';
import { summaryOf, tallyText, type Tally } from './tally';

export interface Format {
  readonly head?: string;
  /** Stands between the files that have anything to say. */
  readonly separator?: string;
  /** `isListed` asks for each thing that was passed over, beside the counts. */
  tail?(tally: Tally, isListed: boolean): string;
  checked(checked: Checked, budget?: number): Iterable<string>;
  failed(file: Unreadable): string;
}

export const unfinished = ({ diagram, reason }: Incomplete): string =>
  `${diagram} is not checked to the end, because ${reason}.`;

const errorLines = (file: Checked | Unreadable): string =>
  errorsOf(file)
    .map((error) => reportLine(file.path, error, 'error', `${error.message} [unreadable]`))
    .join('');

function* textReport(checked: Checked, budget?: number): Generator<string> {
  const { path, document, results, fixes, locate, excuses = [] } = checked;
  yield errorLines(checked);
  const question = askAboutCalls(document, results.findings, budget);
  for (const { findings, heading, isQuestion } of entriesOf({ ...results, question })) {
    const [first] = findings;
    const how = isQuestion ? ' If they do, say so in a comment for each: “mscope: channel A -> B sync”.' : '';
    if (heading)
      yield reportLine(
        path,
        locate(first.element, first.diagram),
        first.severity,
        `${heading.title} ${heading.message}${how}`,
      );
    for (const finding of findings) {
      const { element, diagram, severity, message, check } = finding;
      yield (
        (heading ? '  ' : '') +
        reportLine(path, locate(element, diagram, finding.annotation), severity, `${message} [${check}]`)
      );
      for (const line of reportLines(finding)) yield printedLine(`    ${line}`);
      for (const fix of fixes.get(finding) ?? [])
        yield printedLine(`    fix: ${fix.title}. ${verdictText(fix)}`.trimEnd());
    }
  }
  for (const one of results.incomplete)
    yield reportLine(path, locate(undefined, one.diagram), 'note', `${unfinished(one)} [${one.check}]`);
  for (const { elements, message, assumption, check } of excuses)
    yield reportLine(path, locate(elements[0]), 'excused', `${message} Excused by ${assumption}. [${check}]`);
  const untried = results.findings.filter(mayHaveFixes).length - fixes.size;
  const { leftOut = [] } = checked.source;
  const counts = severityCounts(results.findings);
  if (checked.errors.length > 0) counts.push('not read in full');
  if (results.incomplete.length > 0) counts.push(`${counted(results.incomplete.length, 'check')} not finished`);
  if (results.accepted.length > 0) counts.push(`${results.accepted.length} accepted`);
  const styling = leftOut.length > 0 ? ` Not drawn: ${leftOut.join(', ')}.` : '';
  yield printedLine(
    `${path}: ${counts.join(', ') || 'no problems found'}. ${assumptions(document)}${styling}${untried > 0 ? ` Fixes were not tried for ${counted(untried, 'finding')}; see --fixes.` : ''}`,
  );
}

const fields = (value: object): string => JSON.stringify(value).slice(1, -1);

/** The library's report on one file, serialised a finding at a time. */
function* jsonReport(checked: Checked): Generator<string> {
  yield `{${fields(reportWithoutFindings(checked))},"findings":[`;
  let separator = '\n';
  for (const finding of reportedFindings(checked)) {
    yield separator + JSON.stringify(finding);
    separator = ',\n';
  }
  yield ']}';
}

export const text: Format = {
  tail: tallyText,
  checked: textReport,
  failed: errorLines,
};

export const json: Format = {
  head: '{"files":[\n',
  separator: ',\n',
  tail: (tally, isListed) =>
    `\n],${fields({ summary: summaryOf(tally), passedOver: isListed ? tally.passedOver : undefined })}}\n`,
  checked: jsonReport,
  failed: (file) => JSON.stringify(reportOnUnreadable(file)),
};
