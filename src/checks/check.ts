import type { Acceptance, Chart, Diagram, Document, Overtaken } from '../model/document';
import type { Id } from '../model/ids';
import type { ProtocolSystem } from '../model/protocol';
import type { Budget } from '../semantics/budget';
import type { Flow } from '../semantics/lowering/flow';
import type { Occurrence } from '../semantics/occurrence';

export type Severity = 'error' | 'warning' | 'note';

/** The elements that show a finding, in whichever diagrams they lie. */
export interface Marks {
  /** What is at fault. These carry the finding's number. */
  readonly subject: readonly Id[];
  /** What it conflicts with. These carry the number too, in outline. */
  readonly rivals?: readonly Id[];
  /** What could resolve it, and the messages that would carry that on. */
  readonly remedies?: readonly Id[];
  readonly carriers?: readonly Id[];
  /** The graph nodes on the way to it, in order. */
  readonly path?: readonly Id[];
}

export interface RaceDetails {
  readonly receive: Occurrence;
  /** The nearest events that it can overtake, and whether each pair is resolvable. */
  readonly earlier: readonly Occurrence[];
  readonly resolvable: readonly boolean[];
  readonly earlierCount: number;
  /** For the pair that the message names: which rounds of a loop around either event are affected. */
  readonly earlierRounds?: 'every' | 'last';
  readonly receiveRounds?: 'every' | 'first';
}

export interface ChoiceDetails {
  readonly node: string;
  readonly initiators: readonly string[];
  /** Those of each branch. */
  readonly branches: readonly (readonly string[])[];
  /** Of competing initiatives, the lifelines that can see a collision. */
  readonly detectors?: readonly string[];
  readonly decidable: boolean;
  readonly decidingEvents: readonly Occurrence[];
  /** The most passes through the choice that one message must decide. Null where only a loop's bound limits them. */
  readonly rounds?: number | null;
}

export interface DivergenceDetails {
  readonly from: string;
  readonly to: string;
  /** The loop's communication graph. */
  readonly traffic: readonly { readonly from: string; readonly to: string }[];
}

export interface ScenarioDetails {
  /** The non-local choice that leads to it, if one does. */
  readonly cause: Id | undefined;
  readonly length: number;
}

export interface SequenceDetails {
  readonly first: Id;
  readonly second: Id;
  readonly terminating: readonly string[];
  readonly initiating: readonly string[];
}

export interface PropagationDetails {
  readonly lifeline: string;
  /** What its triggering traces share, as a regular expression. */
  readonly prefix: string;
}

/** Plain data, so that it can leave the worker. */
export interface Finding<Details = unknown> {
  readonly details: Details;
  readonly isSlow: boolean;
  readonly causedBy?: string;
  readonly consequences?: readonly string[];
  readonly check: string;
  readonly severity: Severity;
  readonly diagram: string;
  /** The element whose line is reported. */
  readonly element: Id;
  /** Set where it is about an annotation of that element, or with element 0 of the file: the annotation's key. */
  readonly annotation?: string;
  /** What an acceptance must name to cover it, where it is one of several things that can go wrong there. */
  readonly overtaken?: Overtaken;
  readonly title: string;
  /** In the user's own names. */
  readonly message: string;
  readonly marks: Marks;
  readonly race?: RaceDetails;
  readonly choice?: ChoiceDetails;
  readonly divergence?: DivergenceDetails;
  readonly scenario?: ScenarioDetails;
  /** A counterexample to behavior protocols, and the place in it at which a loop begins. */
  readonly trace?: { readonly events: readonly string[]; readonly loopAt?: number };
  readonly sequence?: SequenceDetails;
  readonly propagation?: PropagationDetails;
  /** The loop fragment, or a node of the graph's cycle, that a divergence comes from. */
  readonly loop?: Id;
  /** Stays the same while the names involved do, wherever their lines move. */
  readonly fingerprint: string;
  readonly hasWitness: boolean;
}

/** A run that shows a finding, as an ordinary chart. */
export interface Witness {
  readonly chart: Chart;
  readonly caption: string;
  readonly marks: Marks;
  /** The element of the document behind each of the chart's rows. */
  readonly sources: ReadonlyMap<Id, Id>;
  /** The diagram that it is a run of and, where that is known, the graph nodes that each row stands under. */
  readonly subject: Id | undefined;
  readonly nodes?: ReadonlyMap<Id, readonly Id[]>;
}

export interface Report extends Omit<
  Finding,
  'check' | 'fingerprint' | 'hasWitness' | 'diagram' | 'details' | 'isSlow'
> {
  readonly diagram: Diagram | ProtocolSystem;
  /** The names that identify the finding within its diagram. */
  readonly names: readonly string[];
  /** With `overtaken`: what covers those events. Other findings are covered by any acceptance at their element. */
  readonly acceptance?: Acceptance;
  /** May throw `GaveUp`. */
  readonly witness?: () => Witness;
}

interface Reporter {
  readonly document: Document;
  readonly budget: Budget;
  report(report: Report): void;
  /** Says that a diagram is not decided, because of a reported error or because the question is undecidable in general, unless it `gaveUp`. */
  skip(diagram: Diagram | ProtocolSystem, reason: string, gaveUp?: boolean): void;
}

export interface Context extends Reporter {
  readonly flow: Flow;
  /** Says that a finished search shows a choice to lead to no implied scenario. */
  markHarmless(choice: Id): void;
}

export interface DocumentContext extends Reporter {
  readonly flows: readonly Flow[];
  /** The acceptances of the checks that have run to the end so far, for which those found nothing. */
  unusedAcceptances(): Acceptance[];
}

interface CheckBase {
  readonly id: string;
  /** Set on searches, which run apart so that they never hold up the others. */
  readonly slow?: boolean;
  /** Joins what two runs through one chart found at the same place. Without it, the graver stays. */
  merge?(graver: Finding, other: Finding): Finding;
}

/** Runs on each diagram that nothing references, with a budget for each. */
interface FlowCheck extends CheckBase {
  readonly structural?: undefined;
  run(context: Context): void;
}

/** Runs once, on the document, and so covers even a diagram that could not be lowered. */
interface DocumentCheck extends CheckBase {
  readonly structural: true;
  run(context: DocumentContext): void;
}

export type Check = FlowCheck | DocumentCheck;
