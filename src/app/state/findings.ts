import { create } from 'zustand';
import { defaultBudget, type Results } from '../../analysis/analyse';
import type { Finding } from '../../checks/check';
import type { Document } from '../../model/document';
import { type Overlay, overlayOf } from '../../render/marks';
import type { Progress } from '../../worker/analyst';
import { Lane } from '../../worker/lane';
import { editor, useEditor } from './store';

interface FindingsState extends Results {
  /** The document that the results are about. While a run is on, it is an older one. */
  readonly checked: Document | undefined;
  readonly status: 'checking' | 'done' | 'cancelled' | 'failed';
  readonly failure: string | undefined;
  readonly progress: Progress | undefined;
  readonly budget: number;
}

export const useFindings = create<FindingsState>()(() => ({
  findings: [],
  incomplete: [],
  checked: undefined,
  status: 'checking',
  failure: undefined,
  progress: undefined,
  budget: defaultBudget,
}));

export const lane = new Lane(
  () => new Worker(new URL('../../worker/analyst.ts', import.meta.url), { type: 'module' }),
  {
    onProgress: (progress) => progress.states > 0 && useFindings.setState({ progress }),
    onResults: (checked, results) => useFindings.setState({ ...results, checked, status: 'done' }),
    onFailure: (failure) => useFindings.setState({ status: 'failed', failure }),
  },
);

let requested: Document | undefined;

export function check(
  budget: number = useFindings.getState().budget,
  document: Document = editor().source.document,
): void {
  requested = document;
  useFindings.setState({ status: 'checking', progress: undefined, budget });
  lane.run({ document, budget });
}

export function checkOnce(document: Document): void {
  if (document !== requested) check(undefined, document);
}

export function cancelCheck(): void {
  lane.cancel();
  useFindings.setState({ status: 'cancelled' });
}

export const forgetFindings = (): void =>
  useFindings.setState({ findings: [], incomplete: [], checked: undefined, budget: defaultBudget });

export function checkAfterEveryEdit(): void {
  check();
  useEditor.subscribe(({ source }) => checkOnce(source.document));
}

/** The results for the present document, once its run has ended. Nothing if that was cancelled or failed. */
export function settledResults(): Promise<Results | undefined> {
  return new Promise((resolve) => {
    const settle = (state: FindingsState): void => {
      if (state.status === 'checking') return;
      stop();
      resolve(state.status === 'done' ? state : undefined);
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
  if (lastOverlay?.findings !== findings || lastOverlay.focus !== focus)
    lastOverlay = { findings, focus, overlay: overlayOf(findings, focus) };
  return lastOverlay.overlay;
}
