import { distinct } from '../../basics/collections';
import { abridged, listed, quoted } from '../../basics/wording';
import type { Edit, Fixer } from '../check';
import { nodeOf } from '../shared/edits';
import type { ChoiceDetails } from './details';
import { announceInChart, carryInChart } from './fixes-in-chart';
import { announceInGraph, carryInGraph } from './fixes-in-graph';

const mostChoosers = 3;

export const choiceFixer: Fixer<ChoiceDetails> = (original, { details, element, marks: { carriers = [] } }) => {
  const { initiators, branches, decidingEvents } = details;
  const inGraph = nodeOf(original, element);
  const deciding = decidingEvents.map(({ id }) => id);
  const carry: Edit = {
    title: `Carry the decision on ${listed(abridged(distinct(decidingEvents.map(({ label }) => quoted(label)))))}`,
    apply: (document) =>
      inGraph
        ? carryInGraph(document, inGraph.graph, inGraph.node, deciding, carriers)
        : carryInChart(document, element, deciding),
  };
  const announce = (chooser: string, audience: (branch: number) => readonly string[]): Edit => {
    const others = (branch: number): string[] => audience(branch).filter((name) => name !== chooser);
    return {
      title: `Let ${chooser} choose, and tell ${listed(abridged(initiators.filter((name) => name !== chooser)))}`,
      apply: (document) =>
        inGraph
          ? announceInGraph(document, inGraph.graph, inGraph.node, chooser, others)
          : announceInChart(document, element, chooser, others),
    };
  };
  const choosers = initiators.slice(0, mostChoosers);
  return [
    deciding.length > 0 ? [carry] : [],
    [
      ...choosers.map((chooser) => announce(chooser, (branch) => branches[branch] ?? initiators)),
      announce(choosers[0], () => initiators),
    ],
  ];
};
