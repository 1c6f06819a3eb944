import { create } from 'zustand';
import { combine, defaultBudget, type Results } from '../../analysis/results';
import type { Finding } from '../../checks/check';
import type { Job, Outcome } from '../../library/session';
import type { Document } from '../../model/document';
import { overlayOf, type Overlay } from '../../render/marks';
import { AnalysisWorker } from '../../worker/analysis-worker';
import type { Progress } from '../../worker/progress';
import { editor, useEditor } from './store';

interface FindingsState extends Results {
  /** The document that the quick checks last finished on. While a run is on, it is an older one. */
  readonly checked: Document | undefined;
  readonly status: 'checking' | 'done' | 'stopped';
  /** Whether the slow checks have yet to finish. Until then, what they found before stands. */
  readonly isSearching: boolean;
  /** Why the results are not those of a whole run, if that is so. */
  readonly interruption: string | undefined;
  readonly progress: Progress | undefined;
  readonly budget: number;
  readonly roles: Outcome['roles'];
}

const nothing: Results = { findings: [], accepted: [], incomplete: [], harmless: [] };

export const useFindings = create<FindingsState>()(() => ({
  ...nothing,
  checked: undefined,
  status: 'checking',
  isSearching: true,
  interruption: undefined,
  progress: undefined,
  budget: defaultBudget,
  roles: new Map(),
}));

let requested: Document | undefined;
let [quick, slow] = [nothing, nothing];

let urgent: Promise<unknown> = Promise.resolve();
const longestHoldMs = 1000;

/** Lets work that the user is waiting to see have the processor before the search. */
export function holdSearchFor(work: Promise<unknown>): void {
  urgent = Promise.race([work, new Promise((resolve) => setTimeout(resolve, longestHoldMs))]);
}

function onOutcome(job: Job, outcome: Outcome): void {
  if (job.document !== requested) return;
  const isSearching = !job.slow && outcome.needsSearch;
  if (job.slow) slow = outcome;
  else [quick, slow] = [outcome, isSearching ? slow : nothing];
  if (isSearching)
    void urgent.then(
      () =>
        job.document === requested && useFindings.getState().isSearching && workers.slow.run({ ...job, slow: true }),
    );
  else workers.slow.cancel();
  workers.slow.prepare();
  useFindings.setState({
    ...combine(quick, slow),
    checked: job.document,
    status: 'done',
    isSearching,
    progress: undefined,
    ...(job.slow ? {} : { roles: outcome.roles }),
  });
  if (outcome.findings.length > 0) void import('./tasks').then(({ prepareTasks }) => prepareTasks());
}

function interrupt(what: string): void {
  workers.quick.cancel();
  workers.slow.cancel();
  slow = nothing;
  const isChecked = useFindings.getState().status === 'done';
  const interruption = `${what} ${isChecked ? 'The search is not finished, so there may be more than is listed.' : 'Any findings below are from an earlier version.'}`;
  useFindings.setState({ ...combine(quick), status: isChecked ? 'done' : 'stopped', isSearching: false, interruption });
}

const newWorker = (): AnalysisWorker =>
  new AnalysisWorker(() => new Worker(new URL('../../worker/analyst.ts', import.meta.url), { type: 'module' }), {
    onOutcome,
    onProgress: (progress) => progress.states > 0 && useFindings.setState({ progress }),
    onFailure: (reason) => interrupt(`The check failed: ${reason}.`),
  });

/** The search has a worker of its own, and starts once the quick checks are shown. */
export const workers = { quick: newWorker(), slow: newWorker() };

export function check(
  budget: number = useFindings.getState().budget,
  document: Document = editor().source.document,
): void {
  requested = document;
  useFindings.setState({ status: 'checking', progress: undefined, interruption: undefined, budget });
  workers.quick.run({ document, budget, slow: false });
}

export function checkOnce(document: Document): void {
  if (document !== requested) check(undefined, document);
}

export const cancelCheck = (): void => interrupt('The check was cancelled.');

export function forgetFindings(): void {
  // Unreadable files all have the same empty model, which must be checked again.
  requested = undefined;
  [quick, slow] = [nothing, nothing];
  useFindings.setState({ ...nothing, checked: undefined, isSearching: true, budget: defaultBudget });
}

export function checkAfterEveryEdit(): void {
  check();
  useEditor.subscribe(({ source }) => checkOnce(source.document));
}

/** The results for the present document, once its run has ended. Nothing if that was cancelled or failed. */
export function settledResults(): Promise<Results | undefined> {
  return new Promise((resolve) => {
    const settle = (state: FindingsState): void => {
      if (state.status === 'checking' || state.isSearching) return;
      stop();
      resolve(state.interruption ? undefined : state);
    };
    const stop = useFindings.subscribe(settle);
    settle(useFindings.getState());
  });
}

/** The finding in focus and its number. */
export function useFocusedFinding(): { finding: Finding; number: number } | undefined {
  const findings = useFindings((state) => state.findings);
  const focus = useEditor((state) => state.focus);
  const index = focus === undefined ? -1 : findings.findIndex(({ fingerprint }) => fingerprint === focus);
  return index < 0 ? undefined : { finding: findings[index], number: index + 1 };
}

let lastOverlay: { findings: readonly Finding[]; focus: number | undefined; overlay: Overlay } | undefined;

export function useOverlay(): Overlay {
  const findings = useFindings((state) => state.findings);
  const focus = useFocusedFinding()?.number;
  const proposal = useEditor((state) => state.proposal);
  if (proposal) return proposal.overlay;
  if (lastOverlay?.findings !== findings || lastOverlay.focus !== focus)
    lastOverlay = { findings, focus, overlay: overlayOf(findings, focus) };
  return lastOverlay.overlay;
}
