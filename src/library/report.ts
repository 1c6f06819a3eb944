import { assumptions } from '../analysis/assumptions';
import type { CheckFields } from '../analysis/checks';
import type { Excuse } from '../analysis/excuses';
import { reportFields } from '../analysis/presentation';
import type { Incomplete, Results } from '../analysis/results';
import type { WhatIfAnswers, WhatIfTable } from '../analysis/what-if/table';
import { getOrAdd } from '../basics/collections';
import type { Severity } from '../basics/severity';
import type { Finding, ReportedEvent } from '../checks/check';
import type { Fix } from '../fixes';
import type { TextRange } from '../formats/locate';
import type { AssumptionId } from '../model/assumptions';
import type { Document } from '../model/document';
import type { Id } from '../model/ids';
import { lifelineNamesUnder } from '../model/references';
import { countMessages } from '../model/rows';
import type { Occurrence } from '../semantics/occurrence';
import { errorsOf, type Problem, type Readable, type Unreadable } from './read';

/** What is known of a checked file, in terms of its model. */
export interface Checked extends Readable {
  /** The source's document, under the settings that the call asked for. */
  readonly document: Document;
  readonly results: Results;
  /** For the findings whose fixes were tried. */
  readonly fixes: ReadonlyMap<Finding, readonly Fix[]>;
  readonly excuses: readonly Excuse[] | undefined;
  readonly whatIf?: readonly WhatIfTable[];
  /** How many findings are left out because a baseline has them. */
  readonly baselined?: number;
}

interface Located extends Problem {
  readonly check: string;
  readonly diagram: string;
  /** Made of names, so it survives moved lines. */
  readonly fingerprint: string;
}

interface CommonFields extends Located {
  readonly severity: Severity;
  /** Why it is worth reading, in a sketch, strongest first. */
  readonly evidence?: readonly string[];
  /** What must be true for it to be harmless, and the id by which a file says whether that is so. */
  readonly assumes?: string;
  readonly assumption?: AssumptionId;
  /** Set where the file says that it is so. */
  readonly confirmed?: boolean;
  /** The fingerprint of the finding that it follows from. */
  readonly cause?: string;
  /** Absent where none was tried. */
  readonly fixes?: readonly {
    readonly title: string;
    readonly kind: 'design' | 'setting';
    /** What must be true for it to work. */
    readonly condition?: string;
    /** The messages of the findings that it adds. */
    readonly brings: readonly string[];
    /** The checks that did not finish after it. */
    readonly notChecked: readonly string[];
  }[];
}

/** Test `check` to reach the fields that this check adds. */
export type ReportedFinding = CommonFields & CheckFields;

export interface DiagramSummary {
  readonly name: string;
  readonly kind: 'chart' | 'graph' | 'protocols';
  readonly lifelines: readonly string[];
  readonly messages: number;
}

export interface ReportedWhatIf {
  readonly diagram: string;
  /** What goes wrong with no mishap at all, or why no message is listed. */
  readonly remarks: readonly string[];
  readonly messages: readonly (TextRange & WhatIfAnswers & Readonly<Record<'from' | 'to' | 'label', string>>)[];
}

/** Plain data. The command line's JSON report has one for each file. */
export interface FileReport {
  readonly path: string;
  /** The first of `errors`. */
  readonly error?: Problem;
  /** What could not be read, if anything. The diagrams that have these errors are neither listed nor checked. */
  readonly errors?: readonly Problem[];
  readonly assumptions?: string;
  readonly diagrams: readonly DiagramSummary[];
  /** Worst first, then from top to bottom. */
  readonly findings: readonly ReportedFinding[];
  /** The checks that did not get to the end, and so may have missed something. */
  readonly incomplete: readonly Incomplete[];
  /** The checks whose severity is “off”, if there are any. */
  readonly turnedOff?: readonly string[];
  readonly accepted?: readonly (Located & { readonly reason: string })[];
  readonly excused?: readonly (Problem & { readonly check: string; readonly assumption: string })[];
  /** For each diagram that nothing references, where it was asked for. */
  readonly whatIf?: readonly ReportedWhatIf[];
  /** The kinds of styling that are not drawn. */
  readonly leftOut?: readonly string[];
  /** The blocks that are no sequence diagram, if there are any. */
  readonly passedOver?: readonly Problem[];
}

function summaries(document: Document): DiagramSummary[] {
  const { protocols, diagrams } = document;
  if (protocols) {
    const lifelines = protocols.components.map(({ name }) => name);
    return [{ name: protocols.name, kind: protocols.kind, lifelines, messages: 0 }];
  }
  return diagrams.map((diagram) => ({
    name: diagram.name,
    kind: diagram.kind,
    lifelines:
      diagram.kind === 'chart' ? diagram.lifelines.map(({ name }) => name) : lifelineNamesUnder(document, diagram),
    messages: diagram.kind === 'chart' ? countMessages(diagram) : 0,
  }));
}

/** One at a time, so that a caller who writes them out never holds them all. */
export function* reportedFindings({ results, fixes, locate }: Checked): Generator<ReportedFinding> {
  // A racy log names each event many times over.
  const events = new Map<Id, ReportedEvent>();
  const event = ({ id, lifeline, kind, label }: Occurrence): ReportedEvent =>
    getOrAdd(events, id, () => {
      const { line, column, endLine, endColumn } = locate(id);
      return { lifeline, kind, label, line, column, endLine, endColumn };
    });
  for (const finding of results.findings) {
    const { check, severity, diagram, message, fingerprint, element, annotation, evidence, assumes, causedBy } =
      finding;
    // Named rather than spread, which is slow in the middle of a literal.
    const { line, column, endLine, endColumn } = locate(element, diagram, annotation);
    const common: CommonFields = {
      check,
      severity,
      diagram,
      message,
      line,
      column,
      endLine,
      endColumn,
      fingerprint,
      evidence,
      assumes: assumes?.sentence,
      assumption: assumes?.id,
      confirmed: assumes?.isConfirmed,
      cause: causedBy,
      fixes: fixes.get(finding)?.map(({ title, isSetting, condition, brings, unfinished }) => ({
        title,
        kind: isSetting ? 'setting' : 'design',
        condition,
        brings: brings.map((one) => one.message),
        notChecked: unfinished,
      })),
    };
    yield Object.assign(common, reportFields(finding, event)) as ReportedFinding;
  }
}

export function reportWithoutFindings(checked: Checked): Omit<FileReport, 'findings'> {
  const { path, source, document, results, excuses, whatIf, passedOver, locate, errors } = checked;
  return {
    path,
    error: errors.at(0),
    errors: errors.length > 0 ? errors : undefined,
    assumptions: assumptions(document),
    diagrams: summaries(document),
    incomplete: results.incomplete.map(({ check, diagram, reason, gaveUp }) => ({ check, diagram, reason, gaveUp })),
    turnedOff: results.turnedOff,
    accepted: results.accepted.map(({ check, diagram, message, reason, fingerprint, element }) => ({
      check,
      diagram,
      message,
      reason,
      fingerprint,
      ...locate(element, diagram),
    })),
    excused: excuses?.map(({ check, message, assumption, elements }) => ({
      check,
      message,
      assumption,
      ...locate(elements[0]),
    })),
    whatIf: whatIf?.map(({ diagram, remarks, messages, answers }) => ({
      diagram,
      remarks,
      messages: messages.map(({ element, ...message }, row) => ({
        ...message,
        ...locate(element, diagram),
        ...answers[row],
      })),
    })),
    leftOut: source.leftOut ?? [],
    passedOver: passedOver.length > 0 ? passedOver : undefined,
  };
}

export const reportOn = (checked: Checked): FileReport => ({
  ...reportWithoutFindings(checked),
  findings: [...reportedFindings(checked)],
});

export const reportOnUnreadable = (file: Unreadable): FileReport => ({
  path: file.path,
  error: file.error,
  errors: errorsOf(file),
  diagrams: [],
  findings: [],
  incomplete: [],
  passedOver: file.passedOver.length > 0 ? file.passedOver : undefined,
});
