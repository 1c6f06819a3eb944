import { addIfNew, addTo, distinct, getOrAdd, reachable } from '../../basics/collections';
import { Malformed } from '../budget';
import { interrupt, type NodeMaker } from './interruption';
import type { Exit, Origin, Plan, PlannedInterruption, PlanNode } from './plan';
import type { FlowNode } from './unit';

/** Wires a pin after a node, and returns the node from which the activity goes on. */
export type PinWirer = (pin: Plan & { kind: 'cut' | 'ending' }, from: FlowNode) => FlowNode;

export interface BodyWirer {
  readonly make: NodeMaker;
  wire(body: Plan, from: FlowNode, wirePin: PinWirer): FlowNode;
}

/** Wires the nodes of one graph, or of one branch of a fork, with their pins and interruptions. */
export class GraphWiring {
  readonly entries: readonly FlowNode[];
  /** The flow nodes at which the graph's nodes are entered or resumed. */
  private readonly ports: FlowNode[] = [];
  private readonly resumptions = new Map<string, FlowNode>();
  /** The flow nodes at which a predicate has just come to hold. */
  private readonly predicates = new Map<string, FlowNode[]>();

  constructor(
    private readonly plan: Plan & { kind: 'graph' },
    private readonly end: FlowNode,
    private readonly wirer: BodyWirer,
  ) {
    this.entries = plan.nodes.map(({ origin }) => this.make(end.unit, { origin }));
    plan.nodes.forEach((node, index) => this.wireNode(node, this.entries[index]));
    const innermostFirst = plan.interruptions.toSorted((one, other) => one.members.size - other.members.size);
    for (const interruption of innermostFirst) this.wireInterruption(interruption);
    for (const { origin, exits } of plan.nodes) {
      for (const { edge } of exits) {
        if (edge?.invokes !== undefined && !this.resumptions.has(`${origin.element} ${edge.invokes}`))
          throw new Malformed(
            origin.diagram,
            origin.node,
            `${origin.label} is suspended at “${edge.invokes}”, and no edge resumes it there.`,
          );
      }
    }
  }

  private readonly make: NodeMaker = (unit, details) => {
    const node = this.wirer.make(unit, details);
    if (node.origin) this.ports.push(node);
    return node;
  };

  private targetOf({ to, edge }: Exit): FlowNode {
    if (to < 0) return this.end;
    const predicate = edge?.resumes;
    if (predicate === undefined) return this.entries[to];
    const { origin, exits } = this.plan.nodes[to];
    if (!exits.some((exit) => exit.edge?.invokes === predicate))
      throw new Malformed(
        origin.diagram,
        origin.node,
        `An edge resumes ${origin.label} at “${predicate}”, and none suspends it there.`,
      );
    return getOrAdd(this.resumptions, `${origin.element} ${predicate}`, () => this.make(this.end.unit, { origin }));
  }

  private leave(last: FlowNode, exits: readonly Exit[], origin: Origin): void {
    const targets = distinct(exits.map((exit) => this.targetOf(exit)));
    const fork = targets.length > 1 ? this.make(last.unit, { choice: origin }) : last;
    if (fork !== last) last.next.push(fork);
    for (const target of targets) fork.next.push(target);
  }

  /** An activity with end pins is wired once for each, and a run changes to the copy of the last one that it passed. */
  private wireNode({ origin, body, exits }: PlanNode, entry: FlowNode): void {
    const blank = (): FlowNode => this.make(entry.unit);
    const ways = distinct([undefined, ...exits.map(({ edge }) => edge?.ends)]);
    const junctions = new Map<string, FlowNode>();
    const starts = [entry];
    const lasts = ways.map((way, copy) => {
      const suspensions = new Set<string>();
      let count = 0;
      return this.wirer.wire(body, copy === 0 ? entry : blank(), ({ kind, predicate }, from) => {
        const junction = (other: string | undefined): FlowNode =>
          getOrAdd(junctions, `${count} ${ways.indexOf(other)}`, blank);
        const invocations = kind === 'cut' ? exits.filter(({ edge }) => edge?.invokes === predicate) : [];
        count++;
        let onward = junction(way);
        if (invocations.length === 0) from.next.push(junction(kind === 'ending' ? predicate : way));
        else {
          if (!addIfNew(suspensions, predicate))
            throw new Malformed(
              origin.diagram,
              origin.node,
              `${origin.label} cannot tell where to resume: “${predicate}” stands twice, or in a counted loop.`,
            );
          this.leave(from, invocations, origin);
          const isResumed = [...this.plan.nodes.flatMap((node) => node.exits), ...this.plan.interruptions].find(
            ({ edge }) => edge?.to === origin.element && edge.resumes === predicate,
          );
          if (copy === 0 && isResumed) starts.push((onward = this.targetOf(isResumed)));
        }
        if (kind === 'cut') addTo(this.predicates, `${origin.element} ${predicate}`, onward);
        return onward;
      });
    });
    const exitsBy = (way: string | undefined): Exit[] =>
      exits.filter(({ edge }) => edge?.invokes === undefined && edge?.ends === way);
    const isStranded = (): boolean => reachable(starts, ({ next }) => next).has(lasts[0]);
    if (origin.node.next.length > 0 && exitsBy(undefined).length === 0 && isStranded())
      throw new Malformed(
        origin.diagram,
        origin.node,
        `${origin.label} can run to its end${ways.length > 1 ? ' without passing an end predicate' : ''}, and no plain edge leads on from there.`,
      );
    ways.forEach((way, copy) => this.leave(lasts[copy], exitsBy(way), origin));
  }

  private wireInterruption(interruption: PlannedInterruption): void {
    const { origin, members, edge } = interruption;
    const own = new Set(this.plan.nodes.map((node) => node.origin.element));
    const isForeign = (node: FlowNode): boolean =>
      node === this.end ||
      (node.origin !== undefined && own.has(node.origin.element) && !members.has(node.origin.element));
    const within = (starts: readonly FlowNode[]): Set<FlowNode> =>
      reachable(starts, ({ next }) => next.filter((node) => !isForeign(node)));
    let region = within(this.ports.filter((port) => !isForeign(port)));
    const predicate = edge?.interrupts?.from;
    if (predicate !== undefined) {
      // A run that has passed the predicate goes on in a copy, which alone can be interrupted.
      const key = `${origin.element} ${predicate}`;
      const arming = this.predicates.get(key) ?? [];
      const copies = new Map([...within(arming)].map((node) => [node, this.make(node.unit, node)]));
      for (const [node, copy] of copies) copy.next = node.next.map((next) => copies.get(next) ?? next);
      for (const [other, nodes] of this.predicates)
        if (other !== key) nodes.push(...nodes.flatMap((node) => copies.get(node) ?? []));
      for (const node of arming) node.next = [copies.get(node) as FlowNode];
      region = new Set(copies.values());
    }
    interrupt(
      { ...origin, label: edge?.interrupts?.region ?? origin.label },
      region,
      this.targetOf(interruption),
      this.make,
    );
  }
}
