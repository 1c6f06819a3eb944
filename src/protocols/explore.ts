import { findDoom, goalHint } from '../automata/doom';
import { integers, search, StateSpace, type System } from '../automata/search';
import { addIfNew } from '../basics/collections';
import type { ProtocolSystem } from '../model/protocol';
import { Budget, GaveUp } from '../semantics/budget';
import { Composition, type Exchange } from './composition';
import { bindingsOf } from './threads';

export type Trace = readonly Exchange[];

export interface Lasso {
  readonly stem: Trace;
  readonly loop: Trace;
}

/** What one group of threads can do, each by a shortest trace. Nothing is followed past a refused event. */
export interface Behaviour {
  /** One for each event that can be refused, which is the last of its trace. */
  readonly refusals: Trace[];
  /** To a state in which nothing can be emitted: with some thread unfinished, or with none. */
  stuck?: Trace;
  resting?: Trace;
  /** To a state, and to a loop, from which the group cannot finish. */
  doomed?: Trace;
  endless?: Lasso;
  /** Why the search did not get to its end. */
  stop?: { readonly reason: string; readonly gaveUp: boolean };
}

/** After its first error, a search looks for other errors in this many more states. */
const furtherStates = 20_000;
const mostRefusals = 10;

/** A state here is a few words, so a unit of the budget buys about this many bytes rather than one state. */
const bytesPerUnit = 104;
const bytesPerState = ({ width }: Composition): number => 4 * (width + 6);

class GroupSearch {
  readonly space: StateSpace;
  readonly behaviour: Behaviour = { refusals: [] };
  private hints = integers(256);

  constructor(
    private readonly composition: Composition,
    budget: Budget,
    goal: 'finish' | 'nothing',
  ) {
    const { behaviour } = this;
    const space = (this.space = new StateSpace(composition.width));
    const states = budget.share(
      Math.floor(((budget.limit - budget.spent) * bytesPerUnit) / bytesPerState(composition)),
    );
    let resting = -1;
    const system: System<Exchange | 'stuck'> = {
      initial: new Int32Array(space.width),
      expand: (state, emit, index, move) => {
        if (index === this.hints.length) this.hints = integers(2 * index, this.hints);
        const asleep = index === 0 ? 0 : move;
        const refusal = composition.look(state, asleep);
        const { isFinal, canEmit } = composition;
        // What follows an error is not known, so it counts as a way out.
        this.hints[index] = goal === 'finish' && (refusal || isFinal) ? goalHint : index;
        if (refusal || (!canEmit && !isFinal)) return refusal ?? 'stuck';
        if (!canEmit && resting < 0) resting = index;
        let successor = composition.moves(state, emit);
        if (this.hints[index] === goalHint) return undefined;
        if (successor < 0 && canEmit && !composition.look(state, 0)) successor = composition.moves(state, emit, 1);
        if (successor >= 0) this.hints[index] = successor;
        return undefined;
      },
    };
    const refused = new Set<string>();
    let hasError = false;
    try {
      for (const { verdict, index } of search(system, states, space)) {
        if (goal === 'finish' && !hasError) states.limit = Math.min(states.limit, states.spent + furtherStates);
        hasError = true;
        if (verdict === 'stuck') behaviour.stuck ??= this.traceTo(index);
        else if (refused.size < mostRefusals && addIfNew(refused, `${verdict.emitter.component.name} ${verdict.name}`))
          behaviour.refusals.push([...this.traceTo(index), verdict]);
      }
    } catch (error) {
      if (!(error instanceof GaveUp)) throw error;
      behaviour.stop = {
        reason: hasError ? 'the search stopped soon after its first error' : error.message,
        gaveUp: !hasError,
      };
    }
    states.memory = undefined;
    budget.spent += (states.spent * bytesPerState(composition)) / bytesPerUnit;
    if (resting >= 0) behaviour.resting = this.traceTo(resting);
    if (!behaviour.stop) this.findDoom();
    behaviour.doomed ??= behaviour.stuck;
  }

  private traceTo(index: number, space = this.space): Trace {
    return this.composition.traceThrough(space.pathTo(index).map((step) => space.read(step)));
  }

  private findDoom(): void {
    const { composition, space, behaviour } = this;
    const state = new Int32Array(space.width);
    const doom = findDoom(space, this.hints, (index) => {
      const successors: number[] = [];
      if (!composition.look(space.read(index, state), 0))
        composition.moves(state, (next) => successors.push(space.indexOf(next)));
      return successors;
    });
    if (doom.state !== undefined) behaviour.doomed = this.traceTo(doom.state);
    if (doom.loop !== undefined)
      behaviour.endless = { stem: this.traceTo(doom.loop), loop: this.roundFrom(space.read(doom.loop)) };
  }

  private roundFrom(initial: Int32Array): Trace {
    const { composition } = this;
    const space = new StateSpace(initial.length);
    const expand: System<true>['expand'] = (state, emit) =>
      (!composition.look(state, 0) && composition.moves(state, emit) === 0) || undefined;
    const [{ index }] = search({ initial, expand }, new Budget(Infinity), space);
    return [...this.traceTo(index, space), ...composition.traceThrough([space.read(index), initial])];
  }
}

export interface ProtocolVerdicts {
  readonly refusals: readonly Trace[];
  readonly stuck: Trace | undefined;
  readonly endless: Lasso | undefined;
  readonly stops: readonly NonNullable<Behaviour['stop']>[];
}

const shortest = <Item>(items: readonly Item[], traceOf: (item: Item) => Trace): Item | undefined =>
  items.toSorted((one, other) => traceOf(one).length - traceOf(other).length).at(0);

/**
 * Explores each independent group by itself. A refusal in one is a refusal of the whole. The whole has no activity only
 * if no group has any, and it loops in vain if one group cannot finish while it or another loops.
 */
export function verdictsOn(system: ProtocolSystem, budget: Budget): ProtocolVerdicts {
  const bindings = bindingsOf(system);
  const compositions = bindings.groups().map((threads) => new Composition(threads, bindings, budget));
  const behaviours = compositions.map((composition) => new GroupSearch(composition, budget, 'finish').behaviour);
  const stops = behaviours.flatMap(({ stop }) => stop ?? []);
  const quiet = behaviours.map(({ stuck, resting }) =>
    shortest(
      [stuck ?? [], resting ?? []].filter((_, which) => (which ? resting : stuck)),
      (trace) => trace,
    ),
  );
  const extra = ({ stuck }: Behaviour, index: number): number =>
    stuck ? stuck.length - (quiet[index]?.length ?? 0) : Infinity;
  const costs = behaviours.map(extra);
  const culprit = costs.indexOf(costs.reduce((least, cost) => Math.min(least, cost), Infinity));
  const isStuck = behaviours[culprit]?.stuck && quiet.every(Boolean);
  const lassos = behaviours.flatMap(({ endless }) => endless ?? []);
  const doomed = behaviours
    .filter((one) => one.doomed)
    .sort((one, other) => (one.doomed?.length ?? 0) - (other.doomed?.length ?? 0));
  compositions.forEach((composition, index) => {
    const before = doomed.find((other) => other !== behaviours[index])?.doomed;
    const { endless, stop } = before
      ? new GroupSearch(composition, budget, 'nothing').behaviour
      : { endless: undefined, stop: undefined };
    if (before && endless) lassos.push({ stem: [...before, ...endless.stem], loop: endless.loop });
    if (stop) stops.push(stop);
  });
  return {
    refusals: behaviours.flatMap(({ refusals }) => refusals).sort((one, other) => one.length - other.length),
    stuck: isStuck
      ? behaviours.flatMap(({ stuck }, index) => (index === culprit ? stuck : quiet[index]) ?? [])
      : undefined,
    endless: shortest(lassos, ({ stem }) => stem),
    stops,
  };
}
