import { useEffect, useState, type ReactElement } from 'react';
import { counted } from '../../basics/wording';
import { verdictText } from '../../fixes/verdict';
import { settingKey, settingText, type Setting } from '../../model/architecture';
import { resolvingKinds, resolvingTypes, type ResolvingKind } from '../../model/channels';
import type { Document } from '../../model/document';
import { withSettings } from '../../model/setting-edits';
import { Waiting } from '../controls/Waiting';
import { edit } from '../state/edit';
import { currentDiagram } from '../state/store';
import { useTask } from '../state/tasks';

const mostListed = 30;

interface Props {
  readonly document: Document;
  onPropose(settings: readonly Setting[] | undefined): void;
}

function Proposal({
  document,
  allowed,
  onPropose,
  onClose,
}: Props & { allowed: readonly ResolvingKind[]; onClose(): void }): ReactElement {
  const { answer: plan, reason } = useTask('resolve', document, allowed);
  useEffect(() => {
    onPropose(plan?.settings);
    return () => onPropose(undefined);
  }, [plan, onPropose]);
  if (!plan)
    return (
      <Waiting
        text="Trying channels and buffers…"
        failure={reason && `There is no proposal, because ${reason}.`}
        onCancel={onClose}
      />
    );
  const {
    settings,
    pairs: [before, after],
    remaining,
  } = plan;
  const apply = (): void => void (edit((now) => withSettings(now, settings, currentDiagram())) && onClose());
  return (
    <section aria-label="Proposal" className="proposal">
      <p role="status">
        <strong>
          {before === 0
            ? 'There is no race.'
            : settings.length === 0
              ? `These kinds remove none of the ${counted(before, 'race pair')}.`
              : `From ${counted(before, 'race pair')} to ${after || 'none'}`}
        </strong>
      </p>
      <ul className="bullets">
        {settings.map((setting) => (
          <li key={settingKey(setting)}>A {settingText(setting)}</li>
        ))}
      </ul>
      {settings.length > 0 && <p className="muted">{verdictText(plan)}</p>}
      <div className="row">
        {settings.length > 0 && (
          <button className="primary" onClick={apply}>
            Apply
          </button>
        )}
        <button onClick={onClose}>{settings.length > 0 ? 'Discard' : 'Back'}</button>
      </div>
      {remaining.length > 0 && <h3>What remains</h3>}
      <ul className="bullets">
        {remaining.slice(0, mostListed).map(({ fingerprint, message }) => (
          <li key={fingerprint}>{message}</li>
        ))}
        {remaining.length > mostListed && (
          <li className="muted">and {counted(remaining.length - mostListed, 'other')}</li>
        )}
      </ul>
    </section>
  );
}

export function Resolver(props: Props): ReactElement {
  const [allowed, setAllowed] = useState<readonly ResolvingKind[]>(resolvingKinds.slice(0, 2));
  const [isAsked, setAsked] = useState(false);
  const toggle = (kind: ResolvingKind): void =>
    setAllowed(allowed.includes(kind) ? allowed.filter((other) => other !== kind) : [...allowed, kind]);
  return (
    <>
      <fieldset className="options">
        <legend>Remove races with</legend>
        {[...resolvingTypes].map(([kind, { plural }]) => (
          <label key={kind}>
            <input type="checkbox" checked={allowed.includes(kind)} onChange={() => toggle(kind)} />
            {plural}
          </label>
        ))}
      </fieldset>
      {isAsked ? (
        <Proposal {...props} allowed={allowed} onClose={() => setAsked(false)} />
      ) : (
        <button className="primary" onClick={() => setAsked(true)}>
          Resolve by architecture
        </button>
      )}
    </>
  );
}
