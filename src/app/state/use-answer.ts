import { useEffect, useState } from 'react';
import { useFindings } from './findings';

/**
 * Asks the worker something about the checked document, again after each run. `ask` must keep its identity
 * while the question is the same. The last answer stands until the next one comes.
 */
export function useAnswer<Answer>(ask: () => Promise<Answer>): { answer: Answer } | undefined {
  const checked = useFindings((state) => (state.status === 'done' ? state.checked : undefined));
  const [reply, setReply] = useState<{ answer: Answer; ask: unknown }>();
  useEffect(() => {
    let wanted = checked !== undefined;
    if (wanted) void ask().then((answer) => wanted && setReply({ answer, ask }));
    return () => void (wanted = false);
  }, [ask, checked]);
  return reply?.ask === ask ? reply : undefined;
}
