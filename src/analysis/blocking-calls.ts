import type { Finding } from '../checks/check';
import { channelOf, settingKey, type Call } from '../model/architecture';
import { defaultArchitecture, type Chart, type Document } from '../model/document';
import { diagramWithId } from '../model/references';
import { findRow, rowsOf } from '../model/rows';
import { settingsOf } from '../model/scopes';
import { withSettings } from '../model/setting-edits';
import type { CallInChart, Question } from './results';

/** The question takes a second run of the checks, which a log is spared. */
const mostRows = 2000;

/** The channels of the solid arrows to which the sender's next event is not the reply. */
function unansweredCalls(chart: Chart): Call[] {
  const nameOf = new Map(chart.lifelines.map(({ id, name }) => [id, name]));
  const waiting = new Map<string, string>();
  const calls: Call[] = [];
  for (const row of rowsOf(chart)) {
    if (row.kind !== 'send' && row.kind !== 'receive') continue;
    const other = findRow(chart, row.partner ?? -1);
    const from = nameOf.get(row.lifeline) ?? '';
    const peer = other && 'lifeline' in other ? nameOf.get(other.lifeline) : undefined;
    if (peer === undefined || peer === from) continue;
    const to = waiting.get(from);
    if (to !== undefined && (row.kind === 'send' || to !== peer)) calls.push({ from, to });
    if (row.kind === 'send' && !row.arrow?.dashed && row.arrow?.head !== 'open') waiting.set(from, peer);
    else waiting.delete(from);
  }
  return [...calls, ...[...waiting].map(([from, to]) => ({ from, to }))];
}

export const withBlockingCalls = (document: Document, calls: readonly CallInChart[]): Document =>
  calls.reduce(
    (changed, { from, to, chart }) =>
      withSettings(changed, [{ from, to, kind: 'sync' }], diagramWithId(changed, chart)),
    document,
  );

/** Asks about the calls without replies, if making them block removes several warnings and adds no finding. */
export function blockingQuestion(
  document: Document,
  findings: readonly Finding[],
  mayGo: (finding: Finding) => boolean,
  recheck: (document: Document) => readonly Finding[] | undefined,
): Question | undefined {
  const warnings = findings.filter((finding) => finding.severity === 'warning' && mayGo(finding));
  if (warnings.length < 2) return undefined;
  const names = new Set(warnings.map(({ diagram }) => diagram));
  const charts = document.diagrams.filter((diagram) => diagram.kind === 'chart');
  if (charts.reduce((sum, chart) => sum + rowsOf(chart).length, 0) > mostRows) return undefined;
  const openCalls = (chart: Chart): CallInChart[] => {
    const { architecture } = settingsOf(document, chart);
    // Whoever chose a channel's kind has answered already.
    const isOpen = (call: Call): boolean => channelOf(architecture, call) === defaultArchitecture.channels;
    const calls = new Map(unansweredCalls(chart).map((call) => [settingKey(call), { ...call, chart: chart.id }]));
    return [...calls.values()].filter(isOpen);
  };
  const calls = charts.filter(({ name }) => names.has(name)).flatMap(openCalls);
  const after = calls.length > 0 ? recheck(withBlockingCalls(document, calls)) : undefined;
  const known = new Set(findings.map(({ fingerprint }) => fingerprint));
  if (!after || after.some(({ fingerprint, severity }) => severity !== 'note' && !known.has(fingerprint)))
    return undefined;
  const left = new Set(after.map(({ fingerprint }) => fingerprint));
  const fingerprints = warnings.map(({ fingerprint }) => fingerprint).filter((fingerprint) => !left.has(fingerprint));
  return fingerprints.length < 2 ? undefined : { calls, fingerprints };
}
