import type { ReactElement } from 'react';
import { groupBy } from '../../basics/collections';
import { quoted } from '../../basics/wording';
import type { Simulation, WaitingMessage } from '../../checks/implied-scenario/inspection';
import './FaultyChannels.css';

const remarks = { copy: 'a copy', twice: 'duplicated' };

interface ListProps {
  readonly messages: readonly WaitingMessage[];
  onStep(step: number): void;
}

function Messages({ messages, onStep }: ListProps): ReactElement[] {
  const button = (verb: string, { label, channel }: WaitingMessage, step?: number): ReactElement | undefined =>
    step === undefined ? undefined : (
      <button aria-label={`${verb} ${quoted(label)}, ${channel}`} onClick={() => onStep(step)}>
        {verb}
      </button>
    );
  return [...groupBy(messages, ({ channel }) => channel)].map(([channel, own]) => (
    <div key={channel} className="faulty-channel">
      <span className="muted">{channel}</span>
      {own.map((message, index) => (
        <p key={`${index} ${message.lose}`} className="row">
          <span className="chip ellipsis" title={message.label}>
            {message.label || '(unnamed)'}
          </span>
          <span className="muted">{message.remark && remarks[message.remark]}</span>
          {button('Drop', message, message.lose)}
          {button('Duplicate', message, message.duplicate)}
        </p>
      ))}
    </div>
  ));
}

/** The messages of a simulation that the user can drop or duplicate. */
export function FaultyChannels({
  waiting,
  synchronous,
  onStep,
}: Pick<Simulation, 'waiting' | 'synchronous'> & Pick<ListProps, 'onStep'>): ReactElement {
  return (
    <section aria-label="Channels">
      <h3>In the channels</h3>
      {waiting.length === 0 && <p className="muted">Nothing</p>}
      <Messages messages={waiting} onStep={onStep} />
      {synchronous.length > 0 && <h3 className="faulty-heading">Synchronous, about to be sent</h3>}
      <Messages messages={synchronous} onStep={onStep} />
    </section>
  );
}
