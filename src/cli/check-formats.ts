import { assumptions } from '../analysis/assumptions';
import { entriesOf } from '../analysis/entries';
import type { Excuse } from '../analysis/excuses';
import { linkedFinding, severityCounts, type Incomplete, type Results } from '../analysis/results';
import { getOrAdd } from '../basics/collections';
import { counted } from '../basics/wording';
import type { Finding } from '../checks/check';
import type { Fix } from '../fixes';
import { mayHaveFixes, verdictText } from '../fixes/verdict';
import type { DocumentSource } from '../formats';
import { locator } from '../formats/locate';
import type { Diagram, Document } from '../model/document';
import type { Id } from '../model/ids';
import { lifelineNamesUnder } from '../model/references';
import { countMessages } from '../model/rows';
import type { Occurrence } from '../semantics/occurrence';
import { printedLine, reportLine, type FileError } from './files';
import { summaryOf, tallyText, type Tally } from './tally';

export interface Checked {
  readonly path: string;
  readonly source: DocumentSource;
  /** The source's document, under the channels that the call asked for. */
  readonly document: Document;
  readonly results: Results;
  /** For the findings whose fixes were tried. */
  readonly fixes: ReadonlyMap<Finding, readonly Fix[]>;
  readonly excuses: readonly Excuse[] | undefined;
}

export interface Format {
  readonly head?: string;
  /** Stands between the files that have anything to say. */
  readonly separator?: string;
  /** `isListed` asks for each thing that was passed over, beside the counts. */
  tail?(tally: Tally, isListed: boolean): string;
  checked(checked: Checked): Iterable<string>;
  failed(path: string, error: FileError): string;
}

export const unfinished = ({ diagram, reason }: Incomplete): string =>
  `${diagram} is not checked to the end, because ${reason}.`;

const longestTrace = 200;

function traceText({ events, loopAt = events.length }: NonNullable<Finding['trace']>): string {
  const stem = loopAt > longestTrace ? ['…', ...events.slice(loopAt - longestTrace, loopAt)] : events.slice(0, loopAt);
  return [...stem, ...(loopAt < events.length ? [`(${events.slice(loopAt).join(' ; ')})*`] : [])].join(' ; ');
}

function* textReport(checked: Checked): Generator<string> {
  const { path, document, results, fixes, excuses = [] } = checked;
  const locate = locator(checked);
  for (const { findings, heading, isQuestion } of entriesOf(results)) {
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
      if (finding.trace?.events.length) yield printedLine(`    trace: ${traceText(finding.trace)}`);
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
  if (results.incomplete.length > 0) counts.push(`${counted(results.incomplete.length, 'check')} not finished`);
  if (results.accepted.length > 0) counts.push(`${results.accepted.length} accepted`);
  const styling = leftOut.length > 0 ? ` Not drawn: ${leftOut.join(', ')}.` : '';
  yield printedLine(
    `${path}: ${counts.join(', ') || 'no problems found'}. ${assumptions(document)}${styling}${untried > 0 ? ` Fixes were not tried for ${counted(untried, 'finding')}; see --fixes.` : ''}`,
  );
}

function describe(document: Document, diagram: Diagram): object {
  const lifelines =
    diagram.kind === 'chart' ? diagram.lifelines.map(({ name }) => name) : lifelineNamesUnder(document, diagram);
  return {
    name: diagram.name,
    kind: diagram.kind,
    lifelines,
    messages: diagram.kind === 'chart' ? countMessages(diagram) : 0,
  };
}

const fields = (value: object): string => JSON.stringify(value).slice(1, -1);

/** One file's entry of the JSON report, a finding at a time. */
function* jsonReport(checked: Checked): Generator<string> {
  const { path, document, results } = checked;
  const locate = locator(checked);
  // A racy log names each event many times over.
  const texts = new Map<Id, string>();
  const event = ({ id, lifeline, kind, label }: Occurrence): string =>
    getOrAdd(texts, id, () => fields({ lifeline, kind, label, ...locate(id) }));
  const details = (finding: Finding): string => {
    const { race, choice, divergence, scenario } = finding;
    const link = (): string | undefined => linkedFinding(results.findings, finding)?.fingerprint;
    if (finding.trace) return `,${fields({ trace: finding.trace.events, loopAt: finding.trace.loopAt })}`;
    if (finding.propagation) return `,${fields(finding.propagation)}`;
    if (scenario) return `,${fields({ length: scenario.length, choice: link() })}`;
    if (race) {
      const { receive, earlier, resolvable, ...rest } = race;
      const pairs = earlier.map((rival, index) => `{${event(rival)},"resolvable":${resolvable[index]}}`);
      return `,"receive":{${event(receive)}},"earlier":[${pairs.join()}],${fields(rest)}`;
    }
    if (!choice) return divergence ? `,${fields(divergence)}` : '';
    const { decidingEvents, ...rest } = choice;
    return `,${fields({ ...rest, scenario: link() })},"decidingEvents":[${decidingEvents.map((deciding) => `{${event(deciding)}}`).join()}]`;
  };
  const accepted = results.accepted.map(({ check, diagram, message, reason, fingerprint, element }) => ({
    check,
    diagram,
    message,
    reason,
    fingerprint,
    ...locate(element, diagram),
  }));
  const excused = checked.excuses?.map(({ check, message, assumption, elements }) => ({
    check,
    message,
    assumption,
    ...locate(elements[0]),
  }));
  const { protocols } = document;
  const diagrams = protocols
    ? [
        {
          name: protocols.name,
          kind: protocols.kind,
          lifelines: protocols.components.map(({ name }) => name),
          messages: 0,
        },
      ]
    : document.diagrams.map((diagram) => describe(document, diagram));
  const incomplete = results.incomplete.map(({ check, diagram, reason }) => ({ check, diagram, reason }));
  yield `{${fields({ path, assumptions: assumptions(document), diagrams, incomplete, accepted, excused, leftOut: checked.source.leftOut ?? [] })},"findings":[`;
  let separator = '\n';
  for (const finding of results.findings) {
    const { check, severity, diagram, message, fingerprint, element } = finding;
    const fixes = checked.fixes.get(finding)?.map(({ title, brings, unfinished: notChecked }) => ({
      title,
      brings: brings.map((one) => one.message),
      notChecked,
    }));
    yield `${separator}{${fields({ check, severity, diagram, message, ...locate(element, diagram, finding.annotation), fingerprint, fixes })}${details(finding)}}`;
    separator = ',\n';
  }
  yield ']}';
}

export const text: Format = {
  tail: tallyText,
  checked: textReport,
  failed: (path, error) => reportLine(path, error, 'error', `${error.message} [unreadable]`),
};

export const json: Format = {
  head: '{"files":[\n',
  separator: ',\n',
  tail: (tally, isListed) =>
    `\n],${fields({ summary: summaryOf(tally), passedOver: isListed ? tally.passedOver : undefined })}}\n`,
  checked: jsonReport,
  failed: (path, error) => JSON.stringify({ path, error, diagrams: [], findings: [], incomplete: [] }),
};
