import { availableParallelism } from 'node:os';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import type { Attempt, Work } from './task';

export interface Orders extends Work<unknown, unknown> {
  readonly task: string;
  readonly port: MessagePort;
}

/** The other threads of a pool. Each runs this same program, with the hidden command `thread`. */
export class Crew<Result> {
  private readonly ports: MessagePort[] = [];
  private readonly workers = new Set<Worker>();
  private wake: (() => void) | undefined;

  /** `mostThreads` counts the main one. */
  constructor(
    private readonly task: string,
    private readonly work: Work<unknown, unknown>,
    private readonly attempts: Map<number, Attempt<Result>>,
    private readonly mostThreads = availableParallelism(),
  ) {}

  /** A thread that has ended is not replaced. */
  growTo(size: number): void {
    const { task, work } = this;
    while (this.ports.length < Math.min(size, this.mostThreads - 1)) {
      const { port1: ours, port2: port } = new MessageChannel();
      const workerData: Orders = { ...work, task, port };
      const worker = new Worker(process.argv[1], { argv: ['thread'], workerData, transferList: [port] });
      // The main thread takes over what a dead one leaves.
      worker.on('error', () => undefined);
      worker.on('exit', () => {
        this.workers.delete(worker);
        this.wake?.();
      });
      ours.on('message', (one: Attempt<Result>) => this.keep(one));
      this.ports.push(ours);
      this.workers.add(worker);
    }
  }

  private keep(one: Attempt<Result>): void {
    this.attempts.set(one.index, one);
    this.wake?.();
  }

  get isAtWork(): boolean {
    return this.workers.size > 0;
  }

  /** Takes what has arrived. A busy main thread gets no events. */
  collect(): void {
    for (const port of this.ports)
      for (let got = receiveMessageOnPort(port); got; got = receiveMessageOnPort(port))
        this.keep(got.message as Attempt<Result>);
  }

  /** Waits for a result, or for a thread's end. */
  news(): Promise<void> {
    return new Promise((resolve) => (this.wake = resolve));
  }

  stop(): void {
    for (const port of this.ports) port.close();
    for (const worker of this.workers) void worker.terminate();
  }
}
