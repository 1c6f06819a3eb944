import { useEffect, useMemo, useRef, type ReactElement, type ReactNode } from 'react';
import { groupBy } from '../../basics/collections';
import { layoutChart } from '../../layout/chart';
import { arrowOf, rowBoxOf } from '../../layout/chart-places';
import { isEvent, type Event, type Point } from '../../model/document';
import { flightsOf, type Flight } from '../../model/timeline';
import type { Overlay } from '../../render/marks';
import { polyline } from '../../render/scene';
import type { Witness } from '../../semantics/witness';
import { ChartView } from '../canvas/chart/ChartView';
import { useCamera } from '../canvas/use-camera';
import { ZoomBar } from '../canvas/ZoomBar';
import { Whereabouts } from './Whereabouts';

/** The first part of a line. */
function partOf(line: readonly Point[], part: number): Point[] {
  const at = part * (line.length - 1);
  const index = Math.min(Math.floor(at), line.length - 2);
  const [from, to] = [line[index], line[index + 1]];
  return [
    ...line.slice(0, index + 1),
    { x: from.x + (to.x - from.x) * (at - index), y: from.y + (to.y - from.y) * (at - index) },
  ];
}

const mostListed = 8;

function Channels({ flights }: { flights: readonly Flight[] }): ReactElement {
  return (
    <section aria-label="Channels">
      <h3>In the channels</h3>
      {flights.length === 0 && <p className="muted">Nothing</p>}
      <dl className="channels">
        {[...groupBy(flights, ({ from, to }) => `${from} → ${to}`)].map(([channel, waiting]) => (
          <div key={channel}>
            <dt className="muted">{channel}</dt>
            <dd>
              {waiting.slice(0, mostListed).map(({ send }) => (
                <span key={send.id} className="chip ellipsis">
                  {send.label}
                </span>
              ))}
              {waiting.length > mostListed && `+${waiting.length - mostListed}`}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

interface Props {
  readonly run: Witness;
  readonly overlay: Overlay;
  readonly timeline: readonly Event[];
  /** The number of events done, and how far the next has come. */
  readonly time: number;
  readonly mostOpening?: number;
  /** Goes at the top of the side panel. */
  readonly children?: ReactNode;
  /** Takes the place of the list of messages in flight. */
  readonly channels?: ReactNode;
}

/** A run at some moment: what has happened, what is on its way, and where each lifeline is. */
export function RunView({ run, overlay, timeline, time, mostOpening, children, channels }: Props): ReactElement {
  const svg = useRef<SVGSVGElement>(null);
  const geometry = layoutChart(run.chart);
  const camera = useCamera(svg, geometry.bounds, true, { mostOpening });
  const done = Math.floor(time);
  const flights = useMemo(() => flightsOf(run.chart, timeline), [run, timeline]);
  const underWay = useMemo(
    () => flights.filter(({ sentAt, arrivesAt = Infinity }) => sentAt <= done && done < arrivesAt),
    [flights, done],
  );
  const faint = useMemo(() => {
    const ahead =
      done < timeline.length
        ? run.chart.items.filter((item) => !isEvent(item) && item.kind === 'note' && !item.band)
        : [];
    return new Set([...ahead, ...timeline.slice(done)].map(({ id }) => id));
  }, [run, timeline, done]);
  const travelling = useMemo(
    () => new Set(underWay.flatMap(({ send, arrivesAt }) => (arrivesAt ? send.id : []))),
    [underWay],
  );

  const now = rowBoxOf(geometry, timeline[done - 1]?.id ?? 0);
  // A finished run opens at what went wrong, rather than at its last event.
  const target = (done === timeline.length && rowBoxOf(geometry, run.marks.subject[0] ?? 0)) || now;
  const { controls } = camera;
  useEffect(() => {
    const frame = requestAnimationFrame(
      () =>
        target &&
        controls.reveal(
          { left: target.x - 60, right: target.x + 60, top: target.top, bottom: target.y + 40 },
          geometry.headHeight,
        ),
    );
    return () => cancelAnimationFrame(frame);
  }, [controls, geometry, target]);

  return (
    <div className="run">
      <div className="board">
        <svg ref={svg} className="canvas pannable" role="img" aria-label={run.caption}>
          <ChartView geometry={geometry} camera={camera} overlay={overlay} faint={faint} faintLines={travelling}>
            {underWay.map(({ send, sentAt, arrivesAt }) => {
              const box = rowBoxOf(geometry, send.id);
              if (!box || !arrivesAt) return null;
              const line = partOf(arrowOf(box) ?? [], 0.08 + (0.92 * (time - sentAt)) / (arrivesAt - sentAt));
              const tip = line[line.length - 1];
              return (
                <g key={send.id} className="traveller">
                  <path d={polyline(line)} />
                  <circle cx={tip.x} cy={tip.y} r={5.5} />
                </g>
              );
            })}
            {now && done < timeline.length && <circle className="now" cx={now.x} cy={now.y} r={8} />}
          </ChartView>
        </svg>
        <ZoomBar camera={camera} />
      </div>
      <aside className="run-side" aria-label="State of the run" tabIndex={0}>
        {children}
        {channels ?? <Channels flights={underWay} />}
        <Whereabouts run={run} timeline={timeline} done={done} />
      </aside>
    </div>
  );
}
