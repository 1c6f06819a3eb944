import { getOrAdd, groupBy } from '../../model/collections';
import type { Block } from '../../semantics/block';
import { unitsUnder, type Unit } from '../../semantics/unit';

function hasUnorderedSends({ lanes, steps }: Block): boolean {
  return [...lanes.values()].some((lane) => {
    const sends = lane.filter(({ kind, coregion, peer }) => kind === 'send' && coregion >= 0 && peer >= 0);
    return (
      groupBy(sends, ({ coregion, peer }) => `${coregion} ${peer}`).size < sends.length ||
      (sends.length > 0 && steps.some(({ channel }) => channel === 'sync'))
    );
  });
}

/** Operands that share no channel and no event can neither be confused nor hold each other up, except by a token. */
function interfere(operands: readonly Unit[]): boolean {
  const users = new Map<string, Unit>();
  return operands.some(
    (operand, index) =>
      operands.indexOf(operand) < index ||
      unitsUnder(operand).some(({ nodes }) =>
        nodes.some(({ block }) =>
          block?.steps.some(({ kind, lifeline, peer, label, channel }) => {
            const key = `${kind} ${lifeline} ${peer < 0 ? `:${label}` : peer}`;
            return channel === 'token-ring' || (kind !== 'mark' && getOrAdd(users, key, () => operand) !== operand);
          }),
        ),
      ),
  );
}

/** With no choice there is one run. It can only get stuck, and only where a sender may pick the order on a channel. */
export const needsSearch = (root: Unit): boolean =>
  unitsUnder(root).some(({ nodes }) =>
    nodes.some(
      ({ choice, interruption, calls = [], block }) =>
        choice ?? interruption ?? (block ? hasUnorderedSends(block) : calls.length > 1 && interfere(calls)),
    ),
  );
