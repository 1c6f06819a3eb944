import { CircleCheck, CircleDashed, CircleHelp, CircleX, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Finding } from '../../checks/check';
import type { Diagram } from '../../model/document';
import type { Rule } from '../../model/event-rules';
import { removeRule } from '../../model/rule-edits';
import { partWith } from '../../model/scopes';
import { IconButton } from '../controls/IconButton';
import { edit } from '../state/edit';
import { useFindings } from '../state/findings';
import { focusFinding } from '../state/navigation';
import { setEditor, useEditor } from '../state/store';
import './rules.css';
import { sentenceOf } from './sentences';
import { standingOf, type RuleStanding } from './standing';

const looks = {
  holds: { Icon: CircleCheck, word: 'Holds' },
  broken: { Icon: CircleX, word: 'Broken' },
  undecided: { Icon: CircleHelp, word: 'Not decided' },
  checking: { Icon: CircleDashed, word: 'Checking…' },
};

function play(finding: Finding): void {
  focusFinding(finding);
  setEditor({ dialog: 'playback' });
}

function RuleCard({ rule, standing }: { rule: Rule; standing: RuleStanding }): ReactElement {
  const { Icon, word } = looks[standing.kind];
  const sentence = sentenceOf(rule);
  const finding = 'finding' in standing ? standing.finding : undefined;
  return (
    <li className="rule" data-standing={standing.kind} aria-label={sentence.join(' ')}>
      <Icon size={16} />
      <p>{sentence.map((part, index) => (index % 2 === 0 ? part : <em key={index}> {part} </em>))}</p>
      <IconButton
        icon={Trash2}
        label="Remove the rule"
        onClick={() => edit((document) => removeRule(document, rule.id))}
      />
      <p className="rule-standing">
        <strong>{word}</strong>
        {standing.kind === 'undecided' && `, because ${standing.reason}.`}
        {standing.kind === 'broken' && !finding && ', and accepted.'}
        {finding && (
          <button className="link" onClick={() => focusFinding(finding)}>
            Show why
          </button>
        )}
        {finding?.hasWitness && (
          <button className="link" onClick={() => play(finding)}>
            Play the run
          </button>
        )}
      </p>
    </li>
  );
}

/** The rules in force for a diagram, each with its verdict. */
export function Rules({ diagram }: { diagram: Diagram }): ReactElement {
  const part = useEditor((state) => partWith(state.source.document, diagram));
  const run = useFindings();
  const diagrams = new Set(part.diagrams.map(({ name }) => name));
  return (
    <section className="rules" aria-label="Rules">
      <h2>Rules</h2>
      <ul>
        {part.rules?.map((rule) => (
          <RuleCard key={rule.id} rule={rule} standing={standingOf(rule.id, diagrams, run)} />
        ))}
      </ul>
    </section>
  );
}
