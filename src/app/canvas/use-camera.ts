import { select } from 'd3-selection';
import 'd3-transition';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent, type ZoomTransform } from 'd3-zoom';
import { useLayoutEffect, useMemo, useRef, useState, type RefObject } from 'react';
import type { Box } from '../../layout/box';
import type { Point } from '../../model/document';

export interface Camera {
  readonly transform: ZoomTransform;
  /** What is in view and a margin around it. It changes in steps, so that most frames draw nothing anew. */
  readonly view: Box;
  /** Of the canvas, in pixels. */
  readonly height: number;
  readonly controls: CameraControls;
}

export interface CameraControls {
  toWorld(event: { clientX: number; clientY: number }): Point;
  zoomBy(factor: number): void;
  zoomTo(scale: number): void;
  panBy(dx: number, dy: number): void;
  /** Shows all of the diagram, or its top where that would be illegible. */
  fit(): void;
  /** Zooms out until the whole width shows, as long as that is legible. */
  fitWidth(): void;
  /** Scrolls just enough to show a box, or its top. `topInset` is the height of heads that stay in view. */
  reveal(box: Box, topInset?: number): void;
}

const [leastScale, mostScale] = [0.1, 4];
/** The room that the floating tools and bars take. */
const insets = {
  editing: { left: 72, right: 28, top: 24, bottom: 76 },
  viewing: { left: 12, right: 12, top: 16, bottom: 52 },
};
const isOnSmallScreen = (svg: Element): boolean => svg.closest('.workspace.narrow') !== null;
/** On a small screen the bars stand beside the canvas. */
const insetsFor = (svg: Element, use: keyof typeof insets = 'viewing'): (typeof insets)['viewing'] =>
  isOnSmallScreen(svg) ? { left: 8, right: 8, top: 12, bottom: 12 } : insets[use];
/** How far a small diagram grows in a presentation. */
export const projectorScale = 2.2;
const leastLegible = 0.55;
const viewStep = 200;

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

interface Framing {
  /** Where a diagram that is too wide begins. */
  readonly anchorX?: number;
  /** How far a small diagram is enlarged. */
  readonly mostOpening?: number;
  /** Set where a tall diagram should open small, rather than at its top. */
  readonly shrinks?: boolean;
  readonly use?: keyof typeof insets;
}

function opening(
  { bounds: { left, top, right, bottom }, mostOpening: most = 1.15, shrinks, use }: Framing & { bounds: Box },
  svg: Element,
  least: number,
): ZoomTransform {
  const { clientWidth: width, clientHeight: height } = svg;
  const inset = insetsFor(svg, use);
  const [roomX, roomY] = [width - inset.left - inset.right, height - inset.top - inset.bottom];
  const [fitX, fitY] = [roomX / (right - left), roomY / (bottom - top)];
  const scrolls = !shrinks && (fitY < least || (least === leastLegible && isOnSmallScreen(svg)));
  const scale = Math.max(least, Math.min(most, fitX, scrolls ? 1 : fitY));
  const spare = Math.max(0, roomX - scale * (right - left));
  return zoomIdentity
    .translate(
      inset.left + Math.min(spare / 2, use === 'editing' ? 260 : Infinity) - scale * left,
      inset.top - scale * top,
    )
    .scale(scale);
}

/** Pans and zooms an SVG. The wheel scrolls, and zooms with Control; `pansByDrag` says when a drag is a pan. */
export function useCamera(
  ref: RefObject<SVGSVGElement | null>,
  bounds: Box,
  pansByDrag: boolean,
  framing: Framing = {},
): Camera {
  const [transform, setTransform] = useState(zoomIdentity);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const latest = useRef({ bounds, pansByDrag, ...framing });
  useLayoutEffect(() => {
    latest.current = { bounds, pansByDrag, ...framing };
  });

  const [behaviour] = useState(() =>
    zoom<SVGSVGElement, unknown>()
      .scaleExtent([leastScale, mostScale])
      .wheelDelta(
        ({ deltaY, deltaMode }: WheelEvent) => -Math.max(-30, Math.min(30, deltaY * (deltaMode ? 16 : 1))) / 100,
      )
      .filter((event: WheelEvent | MouseEvent | TouchEvent) => {
        if ('touches' in event) return latest.current.pansByDrag || event.touches.length > 1;
        return event.type === 'wheel'
          ? event.ctrlKey || event.metaKey
          : event.button === 1 || (event.button === 0 && latest.current.pansByDrag);
      })
      // Some of the diagram always stays in view.
      .constrain((moved, [, [width, height]]) => {
        const { left, top, right, bottom } = latest.current.bounds;
        const within = (offset: number, from: number, to: number, room: number): number =>
          Math.min(room - 100 - moved.k * from, Math.max(100 - moved.k * to, offset));
        return zoomIdentity
          .translate(within(moved.x, left, right, width), within(moved.y, top, bottom, height))
          .scale(moved.k);
      })
      .on('zoom', (event: D3ZoomEvent<SVGSVGElement, unknown>) => setTransform(event.transform)),
  );

  const controls = useMemo((): CameraControls => {
    const svg = (): SVGSVGElement => ref.current as SVGSVGElement;
    const glide = (to: ZoomTransform): void => {
      const from = zoomTransform(svg());
      const isFar = Math.abs(to.y - from.y) > 3000;
      if (prefersStillness() || isFar || svg().clientWidth === 0) behaviour.transform(select(svg()), to);
      else behaviour.transform(select(svg()).transition().duration(220), to);
    };
    return {
      toWorld({ clientX, clientY }) {
        const { left, top } = svg().getBoundingClientRect();
        const [x, y] = zoomTransform(svg()).invert([clientX - left, clientY - top]);
        return { x, y };
      },
      zoomBy: (factor) => behaviour.scaleBy(select(svg()), factor),
      zoomTo: (scale) => behaviour.scaleTo(select(svg()), scale),
      panBy: (dx, dy) =>
        behaviour.translateBy(select(svg()).interrupt(), dx / zoomTransform(svg()).k, dy / zoomTransform(svg()).k),
      fit: () => glide(opening(latest.current, svg(), leastScale)),
      fitWidth() {
        const [{ left, right }, now, inset] = [
          latest.current.bounds,
          zoomTransform(svg()),
          insetsFor(svg(), 'editing'),
        ];
        const scale = Math.min(now.k, (svg().clientWidth - inset.left - inset.right) / (right - left));
        if (scale < leastLegible || now.applyX(right) <= svg().clientWidth) return;
        glide(
          zoomIdentity.translate(inset.left - scale * left, inset.top - scale * now.invertY(inset.top)).scale(scale),
        );
      },
      reveal({ left, top, right, bottom }, topInset = 0) {
        const [now, inset] = [zoomTransform(svg()), insetsFor(svg(), latest.current.use)];
        const shift = (from: number, to: number, start: number, end: number): number => {
          if (to > end + 200 || from < start - 200) return Math.max(start - from, (start + end - from - to) / 2);
          return from < start ? start - from : Math.max(start - from, Math.min(0, end - to));
        };
        const dx = shift(now.applyX(left), now.applyX(right), inset.left, svg().clientWidth - inset.right);
        const dy =
          topInset > 0 && bottom <= topInset
            ? 0
            : shift(
                now.applyY(top),
                now.applyY(bottom),
                inset.top + topInset * now.k,
                svg().clientHeight - inset.bottom,
              );
        if (dx || dy) glide(now.translate(dx / now.k, dy / now.k));
      },
    };
  }, [behaviour, ref]);

  useLayoutEffect(() => {
    const svg = ref.current as SVGSVGElement;
    const measure = (): void => setSize({ width: svg.clientWidth, height: svg.clientHeight });
    const scroll = (event: WheelEvent): void => {
      event.preventDefault();
      if (event.ctrlKey || event.metaKey) return;
      const [dx, dy] = (event.shiftKey && !event.deltaX ? [event.deltaY, 0] : [event.deltaX, event.deltaY]).map(
        (delta) => -delta * (event.deltaMode ? 16 : 1),
      );
      controls.panBy(dx, dy);
    };
    select(svg).call(behaviour).on('dblclick.zoom', null).on('wheel.scroll', scroll, { passive: false });
    const open = (): void => {
      const start = opening(latest.current, svg, leastLegible);
      // Of a diagram too wide to show whole, the part that it starts in.
      const { anchorX: x } = latest.current;
      const isHidden = x !== undefined && start.applyX(x) > svg.clientWidth - 100;
      behaviour.transform(select(svg), isHidden ? start.translate(start.invertX(svg.clientWidth / 2) - x, 0) : start);
    };
    measure();
    open();
    // The panels around the canvas take their sizes just after it first appears.
    let isSettled = false;
    const observer = new ResizeObserver(() => {
      measure();
      if (!isSettled) open();
      isSettled = true;
    });
    observer.observe(svg);
    return () => {
      observer.disconnect();
      select(svg).interrupt().on('.zoom .scroll', null);
    };
  }, [behaviour, controls, ref]);

  const step = viewStep * 2 ** Math.round(-Math.log2(transform.k));
  const [left, top] = transform.invert([0, 0]).map((value) => (Math.floor(value / step) - 0.5) * step);
  const [right, bottom] = transform
    .invert([size.width, size.height])
    .map((value) => (Math.ceil(value / step) + 0.5) * step);
  const view = useMemo(() => ({ left, top, right, bottom }), [left, top, right, bottom]);
  return { transform, view, height: size.height, controls };
}
