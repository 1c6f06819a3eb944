import type { ReactElement } from 'react';
import type { Chart, Point } from '../../../model/document';
import { actions } from '../../actions';
import { MenuAt, MenuItem } from '../../controls/Menu';
import { RuleItems } from '../../rules/RuleItems';

/** The context menu of the selection. */
export const ChartMenu = ({ chart, at, onClose }: { chart: Chart; at: Point; onClose(): void }): ReactElement => (
  <MenuAt at={at} label="Selection" onClose={onClose}>
    <RuleItems chart={chart} />
    <MenuItem action={actions.duplicate} />
    <MenuItem action={actions.delete} />
  </MenuAt>
);
