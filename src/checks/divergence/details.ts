import type { Id } from '../../model/ids';

export interface DivergenceDetails {
  readonly from: string;
  readonly to: string;
  /** The loop's communication graph. */
  readonly traffic: readonly { readonly from: string; readonly to: string }[];
  /** The loop fragment, or a node of the graph's cycle, that it comes from. */
  readonly loop: Id | undefined;
}
