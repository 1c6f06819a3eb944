import { cached } from '../basics/collections';
import type { Check, Finding, Report, Witness } from '../checks/check';
import { acceptancesAt } from '../model/acceptances';
import type { Acceptance, Diagram, Document } from '../model/document';
import type { Id } from '../model/ids';
import { rowIndexes } from '../model/rows';
import type { Accepted } from './results';

interface Logged {
  finding: Finding;
  witness?: () => Witness;
  readonly acceptance: Acceptance | undefined;
  readonly rank: number;
}

const placesIn = cached((diagram: Diagram): ReadonlyMap<Id, number> =>
  diagram.kind === 'chart' ? rowIndexes(diagram) : new Map(diagram.nodes.map(({ id }, index) => [id, index])),
);

/** More than a diagram has rows. */
const ranksPerDiagram = 2 ** 22;

/** Turns what the checks report into findings: each once, with a fingerprint, accepted or not, from top to bottom. */
export class FindingLog {
  private readonly logged: Logged[] = [];
  private readonly namesakes = new Map<string, number>();
  private readonly byPlace = new Map<string, Logged>();
  private readonly diagramRanks: ReadonlyMap<Id, number>;
  readonly usedAcceptances = new Set<Acceptance>();

  /** `mayRepeat` is set where a chart is checked several times, in different surroundings. */
  constructor(
    private readonly document: Document,
    private readonly mayRepeat: boolean,
  ) {
    this.diagramRanks = new Map(document.diagrams.map(({ id }, index) => [id, index]));
  }

  add({ id: check, slow, merge }: Check, { diagram, names, witness, acceptance: named, ...details }: Report): void {
    const { element } = details;
    const isCoveredWhole = !details.overtaken && details.annotation === undefined && diagram.kind !== 'protocols';
    const acceptance = isCoveredWhole ? acceptancesAt(this.document, diagram, element, check).at(0) : named;
    if (acceptance) this.usedAcceptances.add(acceptance);
    const stem = `${check}/${diagram.name}/${names.join('/')}`;
    const place = this.mayRepeat ? `${stem} ${element} ${acceptance?.reason}` : undefined;
    const twin = place === undefined ? undefined : this.byPlace.get(place);
    const fingerprint = twin?.finding.fingerprint ?? this.fingerprintFor(stem);
    const finding = {
      check,
      diagram: diagram.name,
      fingerprint,
      hasWitness: witness !== undefined,
      isSlow: slow === true,
      details: details.race ?? details.divergence,
      ...details,
    };
    if (twin) {
      const isGraver = twin.finding.severity === 'note' && finding.severity !== 'note';
      const [graver, other] = isGraver ? [finding, twin.finding] : [twin.finding, finding];
      twin.finding = merge?.(graver, other) ?? graver;
      if (isGraver) twin.witness = witness;
      return;
    }
    const diagramRank = slow ? this.diagramRanks.size : (this.diagramRanks.get(diagram.id) ?? 0);
    const row = diagram.kind === 'protocols' ? 0 : (placesIn(diagram).get(element) ?? 0);
    const logged = { finding, witness, acceptance, rank: diagramRank * ranksPerDiagram + row };
    this.logged.push(logged);
    if (place !== undefined) this.byPlace.set(place, logged);
  }

  private fingerprintFor(stem: string): string {
    const count = (this.namesakes.get(stem) ?? 0) + 1;
    this.namesakes.set(stem, count);
    return count > 1 ? `${stem}#${count}` : stem;
  }

  get findings(): Finding[] {
    return this.logged
      .filter(({ acceptance }) => !acceptance)
      .sort((one, other) => one.rank - other.rank)
      .map(({ finding }) => finding);
  }

  get accepted(): Accepted[] {
    return this.logged.flatMap(({ finding, acceptance }) =>
      acceptance ? { ...finding, acceptance, reason: acceptance.reason } : [],
    );
  }

  witness(fingerprint: string): Witness | undefined {
    return this.logged.find(({ finding }) => finding.fingerprint === fingerprint)?.witness?.();
  }
}
