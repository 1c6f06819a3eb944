import type { ELK } from 'elkjs/lib/elk-api';
import { assumptions } from '../analysis/assumptions';
import {
  assumedHeading,
  cleanVerdict,
  outlineCounts,
  outlineOf,
  reasonText,
  sentencesOf,
  shownConsequence,
  type Assumed,
} from '../analysis/entries';
import { unfinishedSentences, turnedOffSentences, type Results } from '../analysis/results';
import type { Topology } from '../analysis/topology';
import type { WhatIfTable } from '../analysis/what-if/table';
import { counted, listed } from '../basics/wording';
import type { Finding } from '../checks/check';
import type { DocumentSource } from '../formats';
import { locator } from '../formats/locate';
import { layoutSchematic, type Schematic } from '../layout/schematic';
import type { Document } from '../model/document';
import { partsOf } from '../model/scopes';
import { GaveUp } from '../semantics/budget';
import { untimedText, type Witness } from '../semantics/witness';
import { findingDetails, witnessDetail } from './detail';
import { brokenContracts, linesAround, type QuotedLine } from './excerpt-text';
import { remedyLegend } from './marks';
import { palettes } from './palette';
import { reportPage } from './report-page';
import { table } from './report-table';
import { whatIfHtml } from './report-what-if';
import { schematicScene } from './schematic-scene';
import { stacked } from './sheet';
import { escaped, svgText, type Picture } from './svg';
import { architectureView, componentsView } from './views';

export interface ReportInput {
  readonly name: string;
  readonly source: DocumentSource;
  /** The document as it was checked. */
  readonly document: Document;
  readonly results: Results;
  /** Set where only these checks ran. */
  readonly only?: readonly string[];
  whatIf(): Promise<readonly WhatIfTable[]>;
  /** Nothing where it is not known. */
  topologyOf(part: Document): Promise<Topology | undefined>;
  readonly elk: ELK;
  witnessOf(finding: Finding): Promise<{ readonly answer?: Witness; readonly reason?: string }>;
}

/** Past either limit, findings are listed without pictures. */
const [mostPictured, mostWitnessRows] = [200, 500_000];

const figure = (picture: Picture, caption: string = picture.title): string =>
  `<figure>${svgText(picture)}<figcaption>${escaped(caption)}</figcaption></figure>`;

const quotedLines = 7;

const quotation = (lines: readonly QuotedLine[]): string =>
  `<pre>${lines.map(({ number, parts: [before, marked, after] }) => `<small>${String(number).padStart(4)}</small>  ${escaped(before)}${marked && `<mark>${escaped(marked)}</mark>`}${escaped(after)}`).join('\n')}</pre>`;

const section = (title: string, body: string): string => `<h2>${title}</h2>\n${body}`;

export function verdictHtml({ results, only }: ReportInput): string {
  const { findings, accepted, incomplete } = results;
  const isWhole = incomplete.length === 0 && !only && !results.turnedOff;
  const outline = outlineOf(findings);
  const isClean = outline.leading.length === 0 && isWhole;
  const clean = cleanVerdict(outline).replace('problems', accepted.length > 0 ? 'open problems' : 'problems');
  const counts = [
    ...(isClean ? [] : outlineCounts(outline)),
    ...(accepted.length > 0 ? [counted(accepted.length, 'accepted finding')] : []),
  ];
  return [
    isClean ? `<p class="clean"><strong>${clean}.</strong></p>` : '',
    counts.length > 0 ? `<p><strong>${listed(counts)}.</strong></p>` : '',
    incomplete.length > 0
      ? '<p class="caution">Some checks did not run to the end, so there may be more than is listed.</p>'
      : '',
    only ? `<p class="caution">Only these checks ran: ${only.join(', ')}.</p>` : '',
    ...turnedOffSentences(results).map((sentence) => `<p class="caution">${sentence}</p>`),
  ].join('');
}

/** One for each part of the document that has settings of its own. */
async function architecturesIn({ document, topologyOf }: ReportInput): Promise<Schematic[]> {
  if (document.protocols) return [componentsView(document.protocols)];
  const parts = partsOf(document);
  const views: Schematic[] = [];
  for (const part of parts) {
    const topology = await topologyOf(part);
    const title = parts.length > 1 ? `Architecture of ${part.diagrams[0].name}` : 'Architecture';
    if (topology) views.push({ ...architectureView(part.architecture, topology, part.faults), title });
  }
  return views;
}

async function architectureFigure(architecture: Schematic, elk: ReportInput['elk']): Promise<string> {
  try {
    return architecture.nodes.length > 0
      ? figure(
          stacked(
            architecture.title,
            [schematicScene(await layoutSchematic(architecture, elk), palettes.light)],
            palettes.light,
          ),
          architecture.caption,
        )
      : '';
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    return `<p><small>It is not drawn, because ${escaped(error.message)}.</small></p>`;
  }
}

/** One HTML file that needs nothing else, and has no script. */
export async function reportHtml(input: ReportInput): Promise<string> {
  const {
    name,
    document,
    results: { findings, accepted, incomplete },
  } = input;
  const locate = locator(input.source);
  const whereIs = ({ element, diagram, annotation }: Finding): string =>
    escaped(`${diagram}, line ${locate(element, diagram, annotation).line}`);
  const { leading, assumed, consequences } = outlineOf(findings);
  const numbers = new Map(findings.map((finding, index) => [finding, index + 1]));
  const numberOf = (finding: Finding): number => numbers.get(finding) ?? 0;
  const folded = (summary: string, notes: readonly Finding[]): string =>
    `<details><summary>${summary}</summary><ul>${notes.map((note) => `<li>${escaped(note.message)} <small>${note.check} · ${whereIs(note)}</small>${consequencesOf(note)}</li>`).join('\n')}</ul></details>`;
  const consequencesOf = (finding: Finding): string => {
    const notes = consequences.get(finding);
    return notes ? folded(counted(notes.length, 'consequence'), notes) : '';
  };
  const reasonOf = (finding: Finding): string =>
    finding.evidence?.length ? `<p>${escaped(reasonText(finding) ?? '')}</p>` : '';
  const assumption = (one: Assumed): string =>
    `<h3>${one.title} <small>in ${escaped(one.diagram)}${one.isConfirmed ? ', as the file confirms' : ''}</small></h3>${sentencesOf(
      one,
    )
      .map((sentence) => `<p>${escaped(sentence)}</p>`)
      .join('')}${folded(`If not: ${counted(one.findings.length, 'finding')}`, one.findings)}`;
  const picturedFindings = async (): Promise<string[]> => {
    const articles: string[] = [];
    let witnessRows = 0;
    for (const finding of leading.slice(0, mostPictured)) {
      if (witnessRows > mostWitnessRows) break;
      const { severity, title, message, check, hasWitness } = finding;
      const number = numberOf(finding);
      const { answer: witness, reason } = hasWitness ? await input.witnessOf(finding) : {};
      witnessRows += witness?.chart.items.length ?? 0;
      const picture = witness && witnessDetail(witness, finding, number);
      const consequence = shownConsequence(findings, finding);
      const outcome = consequence && (await input.witnessOf(consequence)).answer;
      witnessRows += outcome?.chart.items.length ?? 0;
      const legend = remedyLegend(finding, number);
      const details = await findingDetails(document, finding, number, input.elk);
      const isInText = details.length === 0 || finding.annotation !== undefined;
      const range = locate(finding.element, finding.diagram, finding.annotation);
      articles.push(
        [
          `<article id="finding-${number}"><h3><span class="${severity}">${number}.</span> ${escaped(title)}</h3>`,
          `<p><small><span class="${severity}">${severity}</span> · ${check} · ${whereIs(finding)}</small></p><p>${escaped(message)}</p>`,
          reasonOf(finding) + consequencesOf(finding),
          ...brokenContracts(document, finding).map((text) => `<p>Contract: <code>${escaped(text)}</code></p>`),
          isInText ? quotation(linesAround(input.source.text, range, quotedLines)) : '',
          ...details.map((one) => figure(one)),
          picture
            ? figure(
                picture,
                message.includes(witness.caption) ? picture.title : `${picture.title}: ${witness.caption}`,
              )
            : '',
          consequence && outcome
            ? figure(witnessDetail(outcome, consequence, number), `Consequence: ${consequence.message}`)
            : '',
          legend ? `<p><small>${legend}</small></p>` : '',
          witness?.untimedBecause ? `<p><small>${escaped(untimedText(witness))}</small></p>` : '',
          reason ? `<p><small>There is no witness, because ${escaped(reason)}.</small></p>` : '',
          '</article>',
        ].join('\n'),
      );
    }
    return articles;
  };
  const architectures = await architecturesIn(input);
  // In the editor, each of these keeps another thread busy.
  const [architectureFigures, whatIf, articles] = await Promise.all([
    Promise.all(architectures.map((one) => architectureFigure(one, input.elk))),
    input.whatIf(),
    picturedFindings(),
  ]);
  const rowOf = (finding: Finding, text: string): string[] => [
    String(numberOf(finding)),
    `<span class="${finding.severity}">${finding.severity}</span>`,
    whereIs(finding),
    text,
  ];
  const heads = ['No.', 'Severity', 'Where', 'Finding'];
  const contents = leading
    .slice(0, articles.length)
    .map((finding) => rowOf(finding, `<a href="#finding-${numberOf(finding)}">${escaped(finding.title)}</a>`));
  const others = leading
    .slice(articles.length)
    .map((finding) => rowOf(finding, escaped(finding.message) + reasonOf(finding) + consequencesOf(finding)));
  const unfinished = unfinishedSentences(incomplete).map(
    ([sentence, checks]) => `<li>${escaped(sentence)} <small>(${checks.join(', ')})</small></li>`,
  );
  const subject = document.protocols
    ? counted(document.protocols.components.length, 'component')
    : counted(document.diagrams.length, 'diagram');
  return reportPage(name, `mscope report on ${subject}`, [
    section('Summary', verdictHtml(input) + (contents.length > 0 ? table(heads, contents) : '')),
    articles.length > 0 ? section('Findings', articles.join('\n')) : '',
    others.length > 0
      ? section(`${counted(others.length, 'further finding')}, without pictures`, table(heads, others))
      : '',
    assumed.length > 0 ? section(assumedHeading(document), assumed.map(assumption).join('\n')) : '',
    document.protocols
      ? section(
          'Protocols',
          `<pre>${input.source.text
            .trimEnd()
            .split(/\r\n?|\n/)
            .map(escaped)
            .join('\n')}</pre>`,
        )
      : '',
    whatIf.length > 0 ? section('What if', whatIfHtml(whatIf)) : '',
    section('Assumed architecture', `<p>${escaped(assumptions(document))}</p>${architectureFigures.join('')}`),
    section(
      'Accepted findings',
      accepted.length > 0
        ? table(
            ['Where', 'Finding', 'Reason'],
            accepted.map((finding) => [whereIs(finding), escaped(finding.message), escaped(finding.reason)]),
          )
        : '<p>None.</p>',
    ),
    section(
      'Not checked to the end',
      unfinished.length > 0 ? `<ul>${unfinished.join('\n')}</ul>` : '<p>Every check that ran finished.</p>',
    ),
  ]);
}
