import { useCallback, useMemo, useRef, type ReactElement, type ReactNode } from 'react';
import { grown, type Box } from '../../layout/box';
import { layoutSchematic, type Schematic, type SchematicGeometry } from '../../layout/schematic';
import type { Tone } from '../../render/palette';
import { polyline } from '../../render/scene';
import { schematicScene } from '../../render/schematic-scene';
import { Shapes } from '../canvas/Shapes';
import { useCamera } from '../canvas/use-camera';
import { ZoomBar } from '../canvas/ZoomBar';
import { loadElk } from '../state/placements';
import { usePalette } from '../state/preferences';
import { useWork } from '../state/tasks';

interface Props {
  readonly geometry: SchematicGeometry;
  readonly highlights?: ReadonlyMap<string, Tone>;
  /** Called with the key of a part that has a name. */
  onPick(key: string): void;
  readonly children?: ReactNode;
}

export function Hotspot({ box, label, onPick }: { box: Box; label: string; onPick(): void }): ReactElement {
  const { left, top, right, bottom } = grown(box, 2);
  return (
    <rect
      className="hotspot"
      role="button"
      tabIndex={0}
      aria-label={label}
      x={left}
      y={top}
      rx={6}
      width={right - left}
      height={bottom - top}
      onClick={onPick}
      onKeyDown={({ key }) => (key === 'Enter' || key === ' ') && onPick()}
    />
  );
}

export function SchematicCanvas({ geometry, highlights, onPick, children }: Props): ReactElement {
  const svg = useRef<SVGSVGElement>(null);
  const camera = useCamera(svg, geometry.bounds, true);
  const palette = usePalette();
  const { shapes } = useMemo(() => schematicScene(geometry, palette, highlights), [geometry, palette, highlights]);
  const spots = [
    ...geometry.edges.map(({ edge, label }) => [edge, label] as const),
    ...geometry.nodes.flatMap((box) => [[box.node, box] as const, [box.node.port, box.port] as const]),
  ];
  return (
    <div className="board">
      <svg ref={svg} className="canvas pannable" role="group" aria-label={geometry.schematic.title}>
        <g transform={camera.transform.toString()}>
          <Shapes shapes={shapes} />
          {geometry.edges.map(
            ({ edge, points }) =>
              edge.name && (
                <path key={edge.key} className="hotline" d={polyline(points)} onClick={() => onPick(edge.key)} />
              ),
          )}
          {spots.map(
            ([part, box]) =>
              part?.name &&
              box && (
                <Hotspot
                  key={part.key}
                  box={box}
                  label={`${part.name}: ${part.label}`}
                  onPick={() => onPick(part.key)}
                />
              ),
          )}
        </g>
      </svg>
      {children}
      <ZoomBar camera={camera} />
    </div>
  );
}

/** Lays a schematic out off the main thread. The last layout stands until the next one comes. */
export function useSchematic(schematic: Schematic | undefined): {
  geometry: SchematicGeometry | undefined;
  failure: string | undefined;
} {
  const { last, reason } = useWork(
    useCallback(
      async () => ({ answer: schematic && (await layoutSchematic(schematic, await loadElk())) }),
      [schematic],
    ),
  );
  return { geometry: last, failure: reason };
}
