import { useEffect, useState } from 'react';

/** Whether the space bar is held outside any control, which turns a drag into a pan. */
export function useSpaceKey(): boolean {
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onKey = ({ code, type, target }: KeyboardEvent): void => {
      if (code === 'Space') setHeld(type === 'keydown' && (target === document.body || target instanceof SVGElement));
    };
    addEventListener('keydown', onKey, listening);
    addEventListener('keyup', onKey, listening);
    addEventListener('blur', () => setHeld(false), listening);
    return () => listening.abort();
  }, []);
  return isHeld;
}
