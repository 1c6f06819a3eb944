import { members } from '../basics/bits';
import type { Origin } from '../semantics/lowering/plan';
import { choicesOf } from '../semantics/walks/initiators';
import { whereChosen } from '../semantics/wording';
import type { Check } from './check';
import { choicesByOrigin, triggerOf } from './choice';

export const silentBranch: Check = {
  id: 'silent-branch',
  run({ flow, report }) {
    const { choices } = choicesOf(flow);
    for (const [choice] of choicesByOrigin(
      choices,
      (one) => members(triggerOf(one)).length === 1 && one.branches.includes(0n),
    )) {
      const origin = choice.node.choice as Origin;
      const chooser = flow.lifelineTable.names[members(triggerOf(choice))[0]];
      report({
        severity: 'note',
        diagram: origin.diagram,
        element: origin.element,
        names: [origin.label],
        title: `Silent branch ${whereChosen(origin)}`,
        message: `${chooser} makes the choice ${whereChosen(origin)}, and one branch has no event, so the others cannot tell that it was taken.`,
        marks: { subject: [origin.element] },
      });
    }
  },
};
