import { type ReactElement } from 'react';
import type { Chart } from '../../model/document';
import { MenuHeading, MenuItem } from '../controls/Menu';
import { useEditor } from '../state/store';
import { ruleChoices } from './choices';
import './rules.css';

/** The part of a menu that makes rules of the selection. */
export function RuleItems({ chart }: { chart: Chart }): ReactElement[] {
  const selection = useEditor((state) => state.selection);
  return ruleChoices(chart, selection).map(([heading, choices]) => (
    <div key={heading} className="rule-items" role="group" aria-label={heading}>
      <MenuHeading>{heading}</MenuHeading>
      {choices.map((choice) => (
        <MenuItem key={choice.label} action={choice} preview={choice.preview} />
      ))}
    </div>
  ));
}
