import { ArrowLeft, Play } from 'lucide-react';
import { useCallback, useEffect, useRef, useState, type ReactElement } from 'react';
import {
  mishapHeadings,
  mishaps,
  outcomeCounts,
  outcomeText,
  routeText,
  whatIfLegend,
  type Mishap,
  type WhatIfAnswer,
  type WhatIfTable,
} from '../../analysis/what-if/table';
import { counted, quoted } from '../../basics/wording';
import type { Diagram, Document } from '../../model/document';
import { Modal } from '../controls/Modal';
import { Waiting } from '../controls/Waiting';
import { Player } from '../runs/Player';
import { useFindings } from '../state/findings';
import { useEditor } from '../state/store';
import { runTask, useTask, useWork } from '../state/tasks';
import './WhatIf.css';

interface Question {
  readonly document: Document;
  readonly diagram: Diagram;
  readonly budget: number;
}

interface Cell {
  readonly row: number;
  readonly mishap: Mishap;
}

/** More rows than this would hold up the page, so they wait for a click. */
const rowsAtOnce = 200;

/** The table so far, and why it will not be finished, if so. */
function useTable({ document, diagram, budget }: Question): { table?: WhatIfTable; reason?: string } {
  const [partial, setPartial] = useState<WhatIfTable>();
  const { answer, reason } = useWork(
    useCallback(
      (signal) => {
        setPartial(undefined);
        return runTask('whatIf', [document, diagram.id, budget], signal, (_, table) => setPartial(table));
      },
      [document, diagram.id, budget],
    ),
  );
  return { table: answer ?? partial, reason };
}

function Answer({ answer, onPlay }: { answer: WhatIfAnswer | undefined; onPlay(): void }): ReactElement {
  if (!answer) return <span className="muted">…</span>;
  if (answer.outcome === 'not-decided')
    return (
      <span className="muted">
        <strong>{outcomeText(answer)}</strong>. {answer.message}
      </span>
    );
  return (
    <button data-outcome={answer.outcome} title={answer.message} onClick={onPlay}>
      <Play size="0.9em" /> {outcomeText(answer)}
    </button>
  );
}

function Answers({ table, onPlay }: { table: WhatIfTable; onPlay(cell: Cell): void }): ReactElement {
  const [most, setMost] = useState(rowsAtOnce);
  const { messages, answers } = table;
  return (
    <div className="what-if-answers" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>Message</th>
            {mishaps.map((mishap) => (
              <th key={mishap}>{mishapHeadings[mishap]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {messages.slice(0, most).map((message, row) => (
            <tr key={row}>
              <th scope="row">
                {message.label} <span className="muted">{routeText(message)}</span>
              </th>
              {mishaps.map((mishap) => (
                <td key={mishap}>
                  <Answer answer={answers.at(row)?.[mishap]} onPlay={() => onPlay({ row, mishap })} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {messages.length > most && (
        <button className="link" onClick={() => setMost(most + rowsAtOnce)}>
          And {counted(messages.length - most, 'more message')}
        </button>
      )}
    </div>
  );
}

interface RunProps extends Question, Cell {
  readonly table: WhatIfTable;
  readonly isPresented?: boolean;
  onBack(): void;
}

function Run({ document, diagram, budget, table, row, mishap, isPresented, onBack }: RunProps): ReactElement {
  const { answer: witness, reason } = useTask('whatIfRun', document, diagram.id, budget, row, mishap);
  const answer = table.answers[row][mishap];
  const severity = answer.rules ? 'error' : answer.outcome === 'survived' ? 'note' : 'warning';
  return (
    <>
      <p className="caption what-if-caption">
        <button onClick={onBack}>
          <ArrowLeft size="1.1em" /> All messages
        </button>
        <span>
          <strong>
            If {quoted(table.messages[row].label)} is {mishap}: {answer.rules ? 'a rule breaks' : outcomeText(answer)}.
          </strong>{' '}
          {witness?.caption ?? answer.message}
        </span>
      </p>
      {witness ? (
        <Player witness={witness} finding={{ severity }} number="!" autoplay isPresented={isPresented} />
      ) : (
        <Waiting text="Finding the run…" failure={reason && `There is no run to play, because ${reason}.`} />
      )}
    </>
  );
}

/** The table, or the run of one of its cells. */
export function WhatIf({ diagram, isPresented }: { diagram: Diagram; isPresented?: boolean }): ReactElement {
  const document = useEditor((state) => state.source.document);
  const budget = useFindings((state) => state.budget);
  const question = { document, diagram, budget };
  const { table, reason } = useTable(question);
  const [cell, setCell] = useState<Cell>();
  const played = cell && table?.answers.at(cell.row) ? cell : undefined;
  const opener = useRef<Element>(null);
  // Back from a run, the keyboard goes on at its cell.
  useEffect(() => {
    if (!played && opener.current instanceof HTMLElement) opener.current.focus();
  }, [played]);
  const play = (chosen: Cell): void => {
    opener.current = window.document.activeElement;
    setCell(chosen);
  };
  const isBusy = !reason && (!table || table.answers.length < table.messages.length);
  return (
    <>
      <div className="pane" hidden={played !== undefined} aria-busy={isBusy}>
        <p className="caption what-if-caption">
          <span>
            <strong role="status">
              {isBusy ? 'Searching… ' : table && table.answers.length > 0 && `${outcomeCounts(table)}. `}
            </strong>
            {whatIfLegend}
          </span>
        </p>
        {[...(reason ? [`The table is not finished, because ${reason}.`] : []), ...(table?.remarks ?? [])].map(
          (remark) => (
            <p key={remark} className="banner caution what-if-remark">
              {remark}
            </p>
          ),
        )}
        {table && table.messages.length > 0 && <Answers table={table} onPlay={play} />}
      </div>
      {table && played && (
        <div className="pane">
          <Run {...question} {...played} table={table} isPresented={isPresented} onBack={() => setCell(undefined)} />
        </div>
      )}
    </>
  );
}

export function WhatIfDialog({ diagram }: { diagram: Diagram }): ReactElement {
  return (
    <Modal kind="wide" title={`What if, in ${diagram.name}`}>
      <WhatIf diagram={diagram} />
    </Modal>
  );
}
