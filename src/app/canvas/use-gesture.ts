import { useEffect, useRef, useState, type PointerEvent } from 'react';
import { create } from 'zustand';
import { setEditor } from '../state/store';
import { clickOnly, type Feedback, type Gesture, type Pointer } from './gesture';
import type { CameraControls } from './use-camera';

interface Press {
  readonly gesture: Gesture;
  readonly start: { clientX: number; clientY: number };
  readonly frame: DOMRect;
  last: Pick<PointerEvent, 'clientX' | 'clientY' | 'shiftKey' | 'altKey'>;
  dragged: boolean;
  readonly pans: boolean;
}

interface GestureHandlers {
  readonly feedback: Feedback | undefined;
  /** Shows the feedback of a gesture that the keyboard drives. */
  show(feedback: Feedback | undefined): void;
  readonly handlers: Record<
    'onPointerDown' | 'onPointerMove' | 'onPointerUp' | 'onPointerCancel',
    (event: PointerEvent<SVGSVGElement>) => void
  >;
}

/** While it is set, every drag on the canvas pans, and a tap only selects. */
export const useReading = create<boolean>(() => false);

const dragThreshold = 4;
const edgeZone = 28;

/** Feeds pointer events to the gesture that `begin` picks. Escape abandons it, and the canvas scrolls at its edges. */
export function useGesture(
  controls: CameraControls,
  begin: (pointer: Pointer) => Gesture | undefined,
  hover: (pointer: Pointer) => void,
): GestureHandlers {
  const [feedback, setFeedback] = useState<Feedback>();
  const press = useRef<Press>(undefined);
  const pointerOf = (event: Press['last']): Pointer => ({
    ...controls.toWorld(event),
    shiftKey: event.shiftKey,
    altKey: event.altKey,
  });
  const show = (next: Feedback | undefined): void => {
    setFeedback(next);
    setEditor({ preview: next?.preview });
  };
  const abandon = (): void => {
    press.current = undefined;
    show(undefined);
  };

  const isDragging = feedback !== undefined;
  useEffect(() => {
    if (!isDragging) return;
    const onKey = (event: KeyboardEvent): void => {
      if (!press.current || event.key === 'Shift' || event.key === 'Alt') return;
      // No shortcut may change the diagram under a drag.
      event.stopPropagation();
      if (event.key === 'Escape') abandon();
    };
    const timer = setInterval(() => {
      if (!press.current) return;
      const { frame, last, gesture } = press.current;
      const pull = (at: number, from: number, to: number): number =>
        (Math.max(0, from + edgeZone - at) - Math.max(0, at - to + edgeZone)) / 3;
      const [dx, dy] = [pull(last.clientX, frame.left, frame.right), pull(last.clientY, frame.top, frame.bottom)];
      if (!dx && !dy) return;
      controls.panBy(dx, dy);
      show(gesture.move(pointerOf(last)));
    }, 16);
    addEventListener('keydown', onKey, true);
    return () => {
      clearInterval(timer);
      removeEventListener('keydown', onKey, true);
    };
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the helpers read only refs and stable controls
  }, [isDragging]);

  return {
    feedback,
    show,
    handlers: {
      onPointerDown(event) {
        if (press.current || !event.isPrimary) return abandon();
        // Leaving a label's field applies it, so that the gesture starts from the diagram with that label.
        event.currentTarget.focus({ preventScroll: true });
        if (event.button !== 0) return;
        const isReading = useReading.getState();
        // A press selects, so while reading it begins only once it has turned out to be a tap.
        const gesture = isReading
          ? clickOnly((pointer) => begin(pointer)?.finish(pointer, false))
          : begin(pointerOf(event));
        if (!gesture) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        press.current = {
          gesture,
          start: event,
          last: event,
          frame: event.currentTarget.getBoundingClientRect(),
          dragged: false,
          pans: isReading || (event.pointerType === 'touch' && gesture.yieldsToTouch === true),
        };
      },
      onPointerMove(event) {
        const { current } = press;
        if (!current) return hover(pointerOf(event));
        if (current.pans) controls.panBy(event.clientX - current.last.clientX, event.clientY - current.last.clientY);
        current.last = event;
        current.dragged ||=
          Math.hypot(event.clientX - current.start.clientX, event.clientY - current.start.clientY) > dragThreshold;
        if (current.dragged && !current.pans) show(current.gesture.move(pointerOf(event)));
      },
      onPointerUp(event) {
        const { current } = press;
        if (!current) return;
        abandon();
        if (!current.pans || !current.dragged) current.gesture.finish(pointerOf(event), current.dragged);
      },
      onPointerCancel: abandon,
    },
  };
}
