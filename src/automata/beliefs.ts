// What one lifeline can tell from its own events: which graph nodes it is in, and what it leaves to the others.
import { bit, has } from '../basics/bits';
import { distinct, reachable } from '../basics/collections';
import type { Id } from '../model/ids';
import type { Block } from '../semantics/blocks/block';
import { Budget, ifDecided } from '../semantics/budget';
import { costs } from '../semantics/costs';
import type { FlowNode, Unit } from '../semantics/lowering/unit';
import type { Alphabet, Source } from './alphabet';
import { keyOf, Residuals, type Move, type Residual } from './residuals';

export interface Outlook {
  /** For each of its events, the nodes of the root's graph that it can lie in, as far as the lifeline knows by then. */
  readonly nodes: readonly (readonly Id[])[];
  /** If it can stop here: the first event of each block that the others then do without it, in one such run. */
  readonly leftToOthers: readonly Source[];
}

/** One way to read a history. Nodes that use one chart share its blocks and units, so `owners` says for which each was entered. */
interface Reading {
  readonly residual: Residual;
  readonly owners: ReadonlyMap<Block | Unit, Id | undefined>;
  readonly node: Id | undefined;
}

const outlookStates = 500_000;

/** The node of the root's graph that a flow node was wired for. There is none in a unit that such a node calls. */
function graphNodeOf(node: FlowNode, root: Unit): Id | undefined {
  const isPort = ({ origin }: FlowNode): boolean => origin?.diagram.id === root.diagram.id;
  return [...reachable([node], (at) => (isPort(at) ? [] : at.previous))].find(isPort)?.origin?.element;
}

function readingAfter({ owners: before }: Reading, { event, next, entered }: Move, root: Unit): Reading {
  const owners = new Map(before);
  for (let entry = entered; entry; entry = entry.inner) {
    const { block, calls = [], unit } = entry.node;
    const owner = graphNodeOf(entry.node, root) ?? owners.get(unit);
    for (const part of block ? [block] : calls) owners.set(part, owner);
  }
  return { residual: next, owners, node: owners.get(event.block) };
}

/** The blocks on a shortest way between two nodes on which a lifeline has no event, if there is one. */
function wayWithout(from: FlowNode, to: FlowNode, lifeline: number, alphabet: Alphabet): Block[] | undefined {
  const ways = new Map(from.next.map((node) => [node, [] as Block[]]));
  for (const [node, way] of ways) {
    if (node === to) return way;
    const { block, calls = [] } = node;
    if (block && has(alphabet.lifelinesOf(block), lifeline)) continue;
    const parts = block ? [[block]] : calls.map(({ entry, exit }) => wayWithout(entry, exit, lifeline, alphabet));
    if (parts.includes(undefined)) continue;
    const longer = parts.length > 0 ? distinct([...way, ...parts.flatMap((part) => part ?? [])]) : way;
    for (const next of node.next) if (!ways.has(next)) ways.set(next, longer);
  }
  return undefined;
}

/** Undefined where a history has too many readings. */
export function outlookOf(
  root: Unit,
  lifeline: number,
  history: readonly number[],
  alphabet: Alphabet,
): Outlook | undefined {
  const budget = new Budget(outlookStates);
  const residuals = new Residuals(alphabet, bit(lifeline), budget);
  const blocksLeftIn = (residual: Residual): Block[] =>
    residual.flatMap((piece) =>
      piece.kind === 'fork'
        ? piece.operands.flatMap(blocksLeftIn)
        : ((piece.kind === 'gap' ? wayWithout(piece.after, piece.before, lifeline, alphabet) : undefined) ?? []),
    );
  return ifDecided(() => {
    let readings: Reading[] = [{ residual: residuals.start(root), owners: new Map(), node: undefined }];
    const nodes = history.map((symbol) => {
      const all = readings.flatMap((reading) =>
        residuals.moves(reading.residual, lifeline, symbol).map((move) => readingAfter(reading, move, root)),
      );
      budget.spend(all.length * costs.state);
      readings = [...new Map(all.map((reading) => [`${reading.node} ${keyOf(reading.residual)}`, reading])).values()];
      return distinct(readings.flatMap(({ node }) => node ?? []));
    });
    const whole = readings.find(({ residual }) => residuals.isWhole(residual));
    const leftToOthers = blocksLeftIn(whole?.residual ?? []).flatMap(
      (block) => [...alphabet.groupsOf(block).values()].at(0)?.[0][0] ?? [],
    );
    return { nodes, leftToOthers };
  });
}
