import { ChevronRight } from 'lucide-react';
import { Fragment, useEffect, type ReactElement } from 'react';
import type { Diagram } from '../../model/document';
import { actions } from '../actions';
import { ChartCanvas } from '../canvas/chart/ChartCanvas';
import { openAsZ120 } from '../files/documents';
import { lazily } from '../lazy';
import { showDiagram } from '../state/navigation';
import { diagramOf, setEditor, useEditor } from '../state/store';
import { tools } from '../tools';
import { IconButton } from './IconButton';
import { addBlankDiagram } from './Sidebar';

const GraphCanvas = lazily(() => import('../canvas/graph/GraphCanvas'), 'GraphCanvas');
const Inspector = lazily(() => import('./Inspector'), 'Inspector');

function ToolRail({ kind }: { kind: Diagram['kind'] }): ReactElement {
  const active = useEditor((state) => state.tool);
  return (
    <div className="floating tool-rail" role="toolbar" aria-label="Tools" aria-orientation="vertical">
      {tools
        .filter(({ on }) => !on || on === kind)
        .map(({ label, icon, keys, tool, run }) => (
          <IconButton
            key={label}
            icon={icon}
            label={label}
            keys={keys?.[0]}
            aria-pressed={tool && tool === active}
            data-tool={tool}
            onClick={run}
          >
            <kbd aria-hidden>{keys?.[0].toUpperCase()}</kbd>
          </IconButton>
        ))}
    </div>
  );
}

function Breadcrumb({ diagram }: { diagram: Diagram }): ReactElement {
  const trail = useEditor((state) => state.trail);
  const diagrams = useEditor((state) => state.source.document.diagrams);
  const above = trail
    .slice(0, -1)
    .flatMap((id) => diagrams.find((other) => other.id === id && other !== diagram) ?? []);
  return (
    <nav className="breadcrumb" aria-label="Breadcrumb">
      {above.map((outer) => (
        <Fragment key={outer.id}>
          <button className="quiet" onClick={() => showDiagram(outer)}>
            {outer.name}
          </button>
          <ChevronRight size={14} />
        </Fragment>
      ))}
      <strong className="ellipsis">{diagram.name}</strong>
      {diagram.comment && <span className="muted ellipsis">{diagram.comment}</span>}
    </nav>
  );
}

const noticeMs = 6000;

/** A refusal or confirmation, else how to use the tool in hand. */
function Hint({ diagram }: { diagram: Diagram | undefined }): ReactElement {
  const notice = useEditor((state) => state.notice);
  const tool = useEditor((state) => state.tool);
  useEffect(() => {
    const timer = setTimeout(() => setEditor({ notice: undefined }), notice?.inZ120 ? 5 * noticeMs : noticeMs);
    return () => clearTimeout(timer);
  }, [notice]);
  const firstMessage = diagram?.kind === 'chart' && diagram.lifelines.length > 1 && diagram.items.length === 0;
  const firstNode = diagram?.kind === 'graph' && diagram.nodes.length === 1;
  const advice = firstMessage
    ? 'Drag from one lifeline to another to send a message'
    : firstNode
      ? 'Drag from the ⊕ below the start to make the first chart'
      : undefined;
  const inZ120 = notice?.inZ120;
  const proposal = useEditor((state) => state.proposal);
  const text =
    (proposal && `Preview: ${proposal.title}`) ??
    notice?.text ??
    tools.find((one) => one.tool === tool)?.hint ??
    advice;
  return (
    <div role="status">
      {text && (
        <p className={notice ? 'hint notice' : 'hint'}>
          {text}
          {inZ120 && <button onClick={() => void openAsZ120(inZ120)}>Convert to Z.120</button>}
        </p>
      )}
    </div>
  );
}

/** The canvas, with what floats over it. */
export function Stage(): ReactElement {
  const diagram = useEditor(diagramOf);
  const isUnreadable = useEditor((state) => state.error !== undefined);
  return (
    <section className="stage" aria-label="Canvas">
      {diagram && (
        <div className="stage-head">
          <Breadcrumb diagram={diagram} />
          {[
            actions.architecture,
            ...(diagram.kind === 'graph' ? [actions.collaboration] : []),
            actions.focus,
            actions.compare,
            actions.machines,
            actions.simulate,
          ].map(({ label, icon: Icon, run }) => (
            <button key={label} className="quiet" title={label} aria-label={label} onClick={run}>
              <Icon size={15} /> <span>{label}</span>
            </button>
          ))}
        </div>
      )}
      <div className="board">
        {diagram && <ToolRail kind={diagram.kind} />}
        {diagram?.kind === 'chart' && <ChartCanvas key={diagram.id} chart={diagram} />}
        {diagram?.kind === 'graph' && <GraphCanvas key={diagram.id} graph={diagram} />}
        {!diagram && (
          <div className="empty-state">
            <h2>{isUnreadable ? 'This text cannot be read yet' : 'This document has no diagram'}</h2>
            {isUnreadable ? (
              <p>Correct the error in the text below, and the diagram appears here.</p>
            ) : (
              <button className="primary" onClick={() => addBlankDiagram('chart')}>
                Add a chart
              </button>
            )}
          </div>
        )}
        <div className="dock">
          <Hint diagram={diagram} />
          {diagram && <Inspector diagram={diagram} />}
        </div>
      </div>
    </section>
  );
}
