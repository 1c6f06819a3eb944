import { useCallback, useState, type ReactElement } from 'react';
import { defaultBudget } from '../../analysis/results';
import type { Reply } from '../../semantics/reply';
import type { Tasks } from '../../worker/tasks';
import { Waiting } from '../controls/Waiting';
import { runTask, useWork, type AnswerOf } from '../state/tasks';

type Search = 'project' | 'ordinary' | 'compare';

interface Searched<Answer> {
  readonly answer: Answer | undefined;
  /** The progress with a way to cancel, or why there is no answer. */
  readonly status: ReactElement | undefined;
  /** Asks again with a larger budget. */
  goFurther(): void;
}

/** Runs a construction that may be exponential. No question, no search. The question must keep its identity. */
export function useSearch<Name extends Search>(
  name: Name,
  question: Parameters<Tasks[Name]>[0] | undefined,
): Searched<AnswerOf<Name>> {
  const [budget, setBudget] = useState(defaultBudget);
  const [cancelled, setCancelled] = useState<unknown>();
  const [progress, setProgress] = useState<{ question: unknown; spent: number }>();
  const isWanted = question !== undefined && cancelled !== question;
  const { answer, reason } = useWork(
    useCallback(
      async (signal): Promise<Reply<AnswerOf<Name>>> =>
        isWanted
          ? runTask(name, [question, budget] as unknown as Parameters<Tasks[Name]>, signal, (spent) =>
              setProgress({ question, spent }),
            )
          : { reason: 'it was cancelled' },
      [name, question, budget, isWanted],
    ),
  );
  const goFurther = (): void => (isWanted ? setBudget(4 * budget) : setCancelled(undefined));
  const states = progress && progress.question === question ? ` ${progress.spent.toLocaleString('en')} states` : '';
  const status =
    question === undefined || answer ? undefined : reason ? (
      <p className="banner caution" role="alert">
        <span>Not decided, because {reason}.</span>
        {(!isWanted || reason.includes('budget')) && (
          <button onClick={goFurther}>{isWanted ? 'Search further' : 'Start again'}</button>
        )}
      </p>
    ) : (
      <Waiting text={`Working…${states}`} onCancel={() => setCancelled(question)} />
    );
  return { answer, status, goFurther };
}
