import { distinct, getOrAdd, groupBy } from '../../basics/collections';
import type { Block, Step } from '../../semantics/blocks/block';
import { unitsUnder, type Unit } from '../../semantics/lowering/unit';

function hasUnorderedSends({ eventsByLifeline, steps, hasCoregions }: Block): boolean {
  if (!hasCoregions) return false;
  return [...eventsByLifeline.values()].some((events) => {
    const sends = events.filter(({ kind, coregion, peer }) => kind === 'send' && coregion >= 0 && peer >= 0);
    return (
      groupBy(sends, ({ coregion, peer }) => `${coregion} ${peer}`).size < sends.length ||
      (sends.length > 0 && steps.some(({ delivery }) => delivery?.channel.isRendezvous))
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
          block?.steps.some(({ kind, lifeline, peer, label, delivery }) => {
            const key = `${kind} ${lifeline} ${peer < 0 ? `:${label}` : peer}`;
            return (
              delivery?.channel.holdsToken === true ||
              (kind !== 'mark' && getOrAdd(users, key, () => operand) !== operand)
            );
          }),
        ),
      ),
  );
}

/** Whether an operand is one chain, such as a call and its reply, so that each message finds its receiver waiting. */
function isChain({ nodes }: Unit): boolean {
  const [first, ...others] = nodes.filter(({ block, calls }) => block ?? calls);
  const follows = (
    { kind, lifeline, peer, partner, coregion, delivery }: Step,
    index: number,
    steps: readonly Step[],
  ): boolean => {
    if (kind === 'mark' || coregion >= 0 || delivery?.channel.holdsToken || (peer >= 0 && partner < 0)) return false;
    return kind === 'receive' && peer >= 0
      ? partner === index - 1
      : index === 0 || steps[index - 1].lifeline === lifeline;
  };
  return others.length === 0 && (first?.block?.steps.every(follows) ?? false);
}

/** Chains can share a channel without holding each other up, as long as their messages can be told apart. */
function areDistinctChains(operands: readonly Unit[]): boolean {
  const messages = operands.flatMap(({ nodes }) =>
    distinct(
      nodes
        .flatMap(({ block }) => block?.steps ?? [])
        .flatMap(({ kind, lifeline, peer, label }) =>
          kind === 'send' && peer >= 0 ? `${lifeline} ${peer} ${label}` : [],
        ),
    ),
  );
  return operands.every(isChain) && distinct(messages).length === messages.length;
}

/** With no choice there is one run. It can only get stuck, and only where a sender may pick the order on a channel. */
export const needsSearch = (root: Unit): boolean =>
  unitsUnder(root).some(({ nodes }) =>
    nodes.some(
      ({ choice, interruption, calls = [], block }) =>
        choice ??
        interruption ??
        (block ? hasUnorderedSends(block) : calls.length > 1 && interfere(calls) && !areDistinctChains(calls)),
    ),
  );
