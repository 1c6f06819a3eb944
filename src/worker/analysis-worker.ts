import { wrap, type Remote } from 'comlink';
import type { Job, Outcome, Session } from '../library/session';
import type { Document } from '../model/document';
import { packOutcomes } from './packing';
import type { Progress } from './progress';

packOutcomes();

export interface AnalysisListener {
  onProgress(progress: Progress): void;
  onOutcome(job: Job, outcome: Outcome): void;
  onFailure(reason: string): void;
}

/** A run that a newer one supersedes gets this long to finish, which is cheaper than a new worker. */
const graceMs = 60;
/** A worker that was killed says nothing, so silence counts as a crash. */
export const acknowledgementMs = 1500;
const silenceMs = 60_000;

/**
 * One worker, running the newest job. A worker cannot read a message in the middle of a search,
 * so superseding or cancelling a long run ends the worker and starts another.
 */
export class AnalysisWorker {
  private worker: Worker | undefined;
  remote!: Remote<Session>;
  private running: Job | undefined;
  private waiting: Job | undefined;
  private retried: Job | undefined;
  private hasSpoken = false;
  private grace: ReturnType<typeof setTimeout> | undefined;
  private watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly spawn: () => Worker,
    private readonly listener: AnalysisListener,
  ) {}

  get isPrepared(): boolean {
    return this.worker !== undefined;
  }

  /** Loads the worker ahead of its first job. */
  prepare(): void {
    if (!this.worker) this.restart();
  }

  /** Warms an idle worker up. A failure here shows again, and is handled, in its next job. */
  async rehearse(document: Document, slow: boolean): Promise<void> {
    if (this.isPrepared && !this.running) await this.remote.rehearse(document, slow).catch(() => undefined);
  }

  run(job: Job): void {
    this.prepare();
    this.waiting = job;
    if (!this.running) this.startNext();
    else {
      this.grace ??= setTimeout(() => {
        // A worker that is still loading has begun nothing that could be cut short.
        this.grace = undefined;
        if (this.hasSpoken) this.restart();
        if (!this.running) this.startNext();
      }, graceMs);
    }
  }

  cancel(): void {
    this.waiting = undefined;
    if (this.running) this.restart();
  }

  private settle(): void {
    clearTimeout(this.grace);
    clearTimeout(this.watchdog);
    this.running = this.grace = undefined;
  }

  private restart(): void {
    this.settle();
    this.worker?.terminate();
    const worker = (this.worker = this.spawn());
    this.remote = wrap<Session>(worker);
    this.hasSpoken = false;
    worker.addEventListener(
      'error',
      (event) => worker === this.worker && this.crashed(event.message || 'the checker could not be loaded'),
    );
    worker.addEventListener('message', ({ data }: MessageEvent<{ progress?: Progress }>) => {
      if (!data.progress || worker !== this.worker || !this.running) return;
      const wasLoading = !this.hasSpoken;
      this.hasSpoken = true;
      this.expectWordWithin(silenceMs);
      if (!this.waiting) this.listener.onProgress(data.progress);
      else if (wasLoading) this.run(this.waiting);
    });
  }

  private expectWordWithin(milliseconds: number): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.crashed('the checker stopped answering'), milliseconds);
  }

  /** Each job gets a second try on a new worker. */
  private crashed(reason: string): void {
    const job = this.waiting ?? this.running;
    if (!job) return;
    this.restart();
    if (job === this.retried) return this.listener.onFailure(reason);
    this.retried = this.waiting = job;
    this.startNext();
  }

  private startNext(): void {
    const job = (this.running = this.waiting);
    this.waiting = undefined;
    if (!job) return;
    this.expectWordWithin(this.hasSpoken ? acknowledgementMs : silenceMs);
    this.remote.check(job).then(
      (outcome) => {
        if (job !== this.running) return;
        this.settle();
        if (this.waiting) this.startNext();
        else this.listener.onOutcome(job, outcome);
      },
      (error: unknown) => job === this.running && this.crashed(String(error)),
    );
  }
}
