import type { MessageName } from '../../automata/fault-plan';
import { quoted } from '../../basics/wording';
import type { Flow } from '../../semantics/lowering/flow';
import type { NamedCheck } from '../check';
import { lossAccount } from '../shared/fault-accounts';
import { faultReport, hasFault, searchOf, settingsIn } from '../shared/fault-searches';
import { proposeRetries } from '../shared/fix-losses';
import example from './example.mmd?raw';

const drawsLoss = ({ nodesByBlock }: Flow): boolean =>
  [...nodesByBlock.keys()].some(({ localSteps }) =>
    localSteps.some(({ leaf }) => leaf.kind === 'send' && leaf.outside?.addressee),
  );

/** Without a rule or a fault, a message that is drawn as lost is only part of the story. */
function canLose(flow: Flow): boolean {
  const { rules, faults } = settingsIn(flow);
  return hasFault(flow, 'lose') || ((rules ?? faults) !== undefined && drawsLoss(flow));
}

export const unhandledLoss: NamedCheck<'unhandled-loss', MessageName, MessageName> = {
  id: 'unhandled-loss',
  title: 'Unhandled loss',
  description: 'A channel can lose this message, and then some lifeline waits for ever.',
  advice: 'Have the receiver acknowledge it, and the sender try again after a timeout.',
  example: { extension: 'mmd', text: example },
  slow: true,
  structural: true,
  hasWork: (_, flows) => flows.some(canLose),
  run(context) {
    for (const flow of context.flows.filter(canLose)) {
      const search = searchOf(context, flow);
      if (!search) continue;
      const { found, undecided } = search.losses();
      for (const { message, moves, busy } of found)
        context.report(
          faultReport(
            `${quoted(message.label)} can be lost`,
            message,
            lossAccount(search.network, message, moves(), busy),
          ),
        );
      if (undecided) context.skip(flow.subject, undecided, true);
    }
  },
  proposeFixes: proposeRetries,
  reportFields: ({ details }) => details,
};
