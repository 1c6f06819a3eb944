import { anyOrder, type BufferType, type ChannelType, type Queue, type Waiting } from '../../model/channels';

/** How one message travels, with its channel, its receiver's buffer and its own mark taken together. */
export interface Delivery extends Waiting {
  readonly channel: ChannelType;
  readonly buffer: BufferType;
  /** Whether the message is marked synchronous on a channel that is not. */
  readonly isMarked: boolean;
  /** The order in which the receiver can take it. */
  readonly queue: Queue;
}

/** A lifeline never waits for a message to itself, and takes it as the channel brings it. */
export function resolveDelivery(
  channel: ChannelType,
  buffer: BufferType,
  { isMarked, isToSelf }: { readonly isMarked: boolean; readonly isToSelf: boolean },
): Delivery {
  return {
    channel,
    buffer,
    isMarked,
    isRendezvous: channel.isRendezvous && !isToSelf,
    holdsToken: channel.holdsToken && !isToSelf,
    queue: buffer.picksMessage && !isToSelf ? anyOrder : channel.queue,
  };
}
