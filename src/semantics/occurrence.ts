import type { Id } from '../model/ids';
import type { Block, Step } from './blocks/block';

/** An event as findings name it. */
export interface Occurrence {
  readonly id: Id;
  readonly lifeline: string;
  readonly kind: 'send' | 'receive' | 'action';
  readonly label: string;
  /** The lifeline at the other end of a message. */
  readonly peer?: string;
}

export const occurrenceOf = ({ lifelineTable }: Block, { id, lifeline, kind, label, peer }: Step): Occurrence => ({
  id,
  lifeline: lifelineTable.names[lifeline],
  kind: kind === 'mark' ? 'action' : kind,
  label,
  peer: peer < 0 ? undefined : lifelineTable.names[peer],
});
