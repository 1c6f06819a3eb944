import { addTo, reachable } from '../model/collections';
import type { Diagram, Document } from '../model/document';
import type { Id } from '../model/ids';
import { diagramsUnder, unreferencedDiagrams } from '../model/references';
import type { Block, Cast } from './block';
import { GaveUp, TooDeep } from './budget';
import { blocksIn, type Choreography } from './plan';
import { Planner } from './planner';
import type { FlowNode, Unit } from './unit';
import { Wiring } from './wiring';

/** The one form that every check reads. */
export interface Flow {
  readonly document: Document;
  readonly cast: Cast;
  readonly choreographies: readonly Choreography[];
  readonly roots: readonly Unit[];
  /** Each unit after all that it calls. */
  readonly units: readonly Unit[];
  readonly nodesByBlock: ReadonlyMap<Block, readonly FlowNode[]>;
  /** Runs of blocks, in text order, between which messages are in flight. */
  readonly spans: readonly (readonly Block[])[];
  /** The diagrams that could not be lowered, and why. */
  readonly gaps: readonly { readonly diagram: Diagram; readonly cause: GaveUp }[];
}

/** Completes a flow from its roots. */
export function assemble(roots: readonly Unit[], rest: Omit<Flow, 'roots' | 'units' | 'nodesByBlock'>): Flow {
  const units: Unit[] = [];
  const seen = new Set<Unit>();
  const nodesByBlock = new Map<Block, FlowNode[]>();
  const visit = (unit: Unit): void => {
    if (seen.size === seen.add(unit).size) return;
    for (const node of unit.nodes) {
      if (node.block) addTo(nodesByBlock, node.block, node);
      for (const callee of node.calls ?? []) {
        callee.callers.push(node);
        visit(callee);
      }
    }
    units.push(unit);
  };
  roots.forEach(visit);
  return { ...rest, roots, units, nodesByBlock };
}

interface LoweringOptions {
  readonly exactRounds?: boolean;
  /** Lowers just these. */
  readonly subjects?: readonly Diagram[];
}

/** Lowers each diagram that nothing references, and then any that those never reach. */
export function lower(document: Document, { exactRounds = false, subjects }: LoweringOptions = {}): Flow {
  const planner = new Planner(document);
  const wiring = new Wiring(planner.cast, exactRounds);
  const roots: Unit[] = [];
  const gaps: Flow['gaps'][number][] = [];
  const reached = new Set<Id>();
  const visited = new Set<Unit>();
  for (const diagram of subjects ?? new Set([...unreferencedDiagrams(document), ...document.diagrams])) {
    if (reached.has(diagram.id) && !subjects) continue;
    try {
      const root = wiring.unitOf(planner.planOf(diagram), diagram);
      roots.push(root);
      const callees = (unit: Unit): Unit[] =>
        visited.size < visited.add(unit).size ? unit.nodes.flatMap(({ calls }) => calls ?? []) : [];
      for (const unit of reachable([root], callees)) {
        reached.add(unit.diagram.id);
        for (const { block, origin } of unit.nodes) reached.add((block?.chart ?? origin?.diagram ?? diagram).id);
      }
    } catch (error) {
      if (!(error instanceof GaveUp)) throw error;
      gaps.push({ diagram, cause: error });
      if (error instanceof TooDeep) for (const { id } of diagramsUnder(document, [diagram.name])) reached.add(id);
    }
  }
  const { cast, choreographies, spans } = planner;
  return assemble(roots, { document, cast, choreographies, spans: spans.map((span) => blocksIn(span)), gaps });
}

/** One diagram with every counted round written out, as automata need it. Throws `GaveUp` if that cannot be done. */
export function lowerExactly(document: Document, diagram: Diagram): Flow {
  const flow = lower(document, { exactRounds: true, subjects: [diagram] });
  if (flow.gaps.length > 0) throw flow.gaps[0].cause;
  return flow;
}
