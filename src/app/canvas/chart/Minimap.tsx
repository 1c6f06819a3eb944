import { useDeferredValue, useMemo, type PointerEvent, type ReactElement } from 'react';
import type { ChartGeometry } from '../../../layout/chart';
import { isBoundary } from '../../../model/rows';
import type { Overlay } from '../../../render/marks';
import type { Tone } from '../../../render/palette';
import type { Camera } from '../use-camera';

/** It shows once the chart is this many windows tall. */
const leastWindows = 2.5;
/** The map has this many lines, whatever the chart's length. */
const lines = 160;

function sketch(
  { rows, bounds }: ChartGeometry,
  overlay: Overlay,
): { arrows: string; marks: [y: number, tone: Tone][] } {
  const share = (x: number): number => Math.round((100 * (x - bounds.left)) / (bounds.right - bounds.left));
  const drawn = new Map<number, string>();
  const marks = new Map<number, Tone>();
  for (const { row, left, right, y, fold } of rows) {
    const line = Math.floor((lines * y) / bounds.bottom);
    if (!fold && right > left && !isBoundary(row) && !drawn.has(line))
      drawn.set(line, `M${share(left)} ${line + 0.5}H${share(right)}`);
    const tone = overlay.marks.get(row.id)?.badges.find(({ outline }) => !outline)?.tone;
    if (tone && (marks.get(line) ?? 'note') === 'note') marks.set(line, tone);
  }
  return { arrows: [...drawn.values()].join(''), marks: [...marks] };
}

/** An outline of a long chart with its findings. The keyboard has Page Up, Page Down, Home and End instead. */
export function Minimap({
  geometry,
  overlay,
  camera: { transform, height, controls },
}: {
  geometry: ChartGeometry;
  overlay: Overlay;
  camera: Camera;
}): ReactElement | null {
  const { bottom } = geometry.bounds;
  const isLong = height > 0 && bottom * transform.k > leastWindows * height;
  const [sketched, marked] = [useDeferredValue(geometry), useDeferredValue(overlay)];
  const picture = useMemo(() => {
    if (!isLong) return undefined;
    const { arrows, marks } = sketch(sketched, marked);
    return (
      <>
        <path d={arrows} />
        {marks.map(([y, tone]) => (
          <rect key={y} x={86} y={y} width={14} height={1.2} fill={`var(--${tone})`} />
        ))}
      </>
    );
  }, [isLong, sketched, marked]);
  if (!picture) return null;
  const goTo = ({ currentTarget, clientY }: PointerEvent<SVGSVGElement>): void => {
    const frame = currentTarget.getBoundingClientRect();
    controls.panBy(0, height / 2 - transform.applyY((bottom * (clientY - frame.top)) / frame.height));
  };
  return (
    <svg
      className="floating minimap"
      aria-hidden
      viewBox={`0 0 100 ${lines}`}
      preserveAspectRatio="none"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        goTo(event);
      }}
      onPointerMove={(event) => event.buttons === 1 && goTo(event)}
    >
      {picture}
      <rect
        className="window"
        width={100}
        y={(lines * transform.invertY(0)) / bottom}
        height={Math.max(2, (lines * height) / transform.k / bottom)}
      />
    </svg>
  );
}
