import type { Order } from '../../semantics/blocks/order';
import type { Context } from '../check';

/** The order of a block, unless it has a cycle: then nothing can be said of what precedes what. */
export function acyclicOrder({ skip }: Pick<Context, 'skip'>, order: Order): Order | undefined {
  if (order.cyclic) skip(order.block.chart, 'its order has a cycle');
  return order.cyclic ? undefined : order;
}
