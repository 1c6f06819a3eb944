// What each kind of channel and buffer does. Everything else asks these objects, so a new kind is one more of them.

/** How the messages from one sender wait for their receiver. Messages are numbers, and equal ones look alike. */
export interface Queue {
  readonly keepsOrder: boolean;
  /** Sorts the waiting messages, so that queues which act alike are equal. A tie keeps the order of sending. */
  compare(one: number, other: number): number;
  /** Whether a message cannot be taken while `ahead` waits before it. */
  blocks(ahead: number, message: number): boolean;
}

const inOrder: Queue = { keepsOrder: true, compare: () => 0, blocks: () => true };

export const anyOrder: Queue = {
  keepsOrder: false,
  compare: (one, other) => one - other,
  blocks: (ahead, message) => ahead === message,
};

interface Described {
  /** As in "a FIFO channel". */
  readonly name: string;
  readonly plural: string;
  readonly meaning: string;
  /** How much it assumes of the system, on one scale for channels and buffers. Fixes try the weakest first. */
  readonly strength: number;
}

/** The causal edges that a message adds to the one from its send to its receive. */
export interface Waiting {
  /** Send and receive are one step: what precedes either precedes both, and what follows either follows both. */
  readonly isRendezvous: boolean;
  /** The receive precedes the sender's next send or action. */
  readonly holdsToken: boolean;
}

export interface ChannelType extends Described, Waiting {
  readonly queue: Queue;
  /** Its arrow in the architecture view. */
  readonly line?: 'dashed' | 'dotted' | 'heavy';
}

/** Each ability excuses the races of an early message with one sort of event. */
export interface BufferType extends Described {
  /** With the lifeline's own sends and actions. */
  readonly defersMessages: boolean;
  /** With messages from other senders. */
  readonly picksSender: boolean;
  /** With messages from the same sender. */
  readonly picksMessage: boolean;
}

const channel = (type: ChannelType): ChannelType => type;
const buffer = (type: BufferType): BufferType => type;

/** By the word that files use. */
export const channelTypes = {
  fifo: channel({
    name: 'FIFO',
    plural: 'FIFO channels',
    meaning: 'Messages arrive in the order of sending',
    strength: 1,
    isRendezvous: false,
    holdsToken: false,
    queue: inOrder,
  }),
  async: channel({
    name: 'asynchronous',
    plural: 'Asynchronous channels',
    meaning: 'Any message can overtake any other',
    strength: 0,
    isRendezvous: false,
    holdsToken: false,
    queue: anyOrder,
    line: 'dashed',
  }),
  sync: channel({
    name: 'synchronous',
    plural: 'Synchronous channels',
    meaning: 'Sending and receiving are one step',
    strength: 5,
    isRendezvous: true,
    holdsToken: false,
    queue: inOrder,
    line: 'heavy',
  }),
  'token-ring': channel({
    name: 'token-ring',
    plural: 'Token rings',
    meaning: 'The sender does nothing more until a message has arrived',
    strength: 4,
    isRendezvous: false,
    holdsToken: true,
    queue: inOrder,
    line: 'dotted',
  }),
};

export const bufferTypes = {
  fifo: buffer({
    name: 'FIFO',
    plural: 'FIFO buffers',
    meaning: 'Messages are taken as they come',
    strength: 0,
    defersMessages: false,
    picksSender: false,
    picksMessage: false,
  }),
  lazy: buffer({
    name: 'lazy',
    plural: 'Lazy buffers',
    meaning: 'They wait while the lifeline sends or acts',
    strength: 2,
    defersMessages: true,
    picksSender: false,
    picksMessage: false,
  }),
  'per-sender': buffer({
    name: 'per-sender',
    plural: 'Per-sender buffers',
    meaning: 'It also picks the sender to take from',
    strength: 3,
    defersMessages: true,
    picksSender: true,
    picksMessage: false,
  }),
  pool: buffer({
    name: 'pool',
    plural: 'Pools',
    meaning: 'It takes them in any order',
    strength: 6,
    defersMessages: true,
    picksSender: true,
    picksMessage: true,
  }),
};

export type ChannelKind = keyof typeof channelTypes;
export type BufferKind = keyof typeof bufferTypes;

const weakestFirst = <Kind extends string>(types: Record<Kind, Described>): readonly Kind[] =>
  (Object.keys(types) as Kind[]).sort((one, other) => types[one].strength - types[other].strength);

export const channelsByStrength: readonly ChannelKind[] = weakestFirst(channelTypes);
export const buffersByStrength: readonly BufferKind[] = weakestFirst(bufferTypes);

/** Whether the sender learns that its message has arrived. */
export const waitsForDelivery = ({ isRendezvous, holdsToken }: Waiting): boolean => isRendezvous || holdsToken;

/** Whether several messages can be on their way at once, and must then be taken in order. */
export const queuesInOrder = (type: Waiting & { readonly queue: Queue }): boolean =>
  type.queue.keepsOrder && !waitsForDelivery(type);

/** What "Resolve by architecture" may use: all but the weakest channel and the weakest buffer. */
export type ResolvingKind = ChannelKind | BufferKind;

export const resolvingTypes: ReadonlyMap<ResolvingKind, Described> = new Map([
  ...channelsByStrength.slice(1).map((kind): [ResolvingKind, Described] => [kind, channelTypes[kind]]),
  ...buffersByStrength.slice(1).map((kind): [ResolvingKind, Described] => [kind, bufferTypes[kind]]),
]);

/** From the mildest assumption to the strongest. */
export const resolvingKinds: readonly ResolvingKind[] = [...resolvingTypes]
  .sort(([, one], [, other]) => one.strength - other.strength)
  .map(([kind]) => kind);
