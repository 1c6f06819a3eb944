// How drawn links are labelled, and the way back, by which a saved projection has the events of its source.
import type { Letter } from '../automata/alphabet';
import { quote, splitLabel } from '../formats/z120/spelling';

/** The name of every link between nodes, since Z.120 pairs open ends by name. Alone, it labels a row that is no event. */
export const openLinkName = '⇢';

/** Stands between the labels of a link's two ends, where they differ. */
export const linkSign = ` ${openLinkName} `;

/** The label of an event that is itself one end of a link between nodes. */
export const openLinkLabel = (label: string): string =>
  `${openLinkName}(${/^\w+$/.test(label) ? label : quote(label)})`;

/** The label that an event had before a link was drawn on it. */
export function endLabelOf({ kind, label }: Letter): string {
  const [name, parameters] = splitLabel(label);
  if (name === openLinkName && parameters) {
    const own = parameters.slice(1, -1);
    return own.startsWith("'") ? own.slice(1, -1).replaceAll("''", "'") : own;
  }
  const parts = label.split(linkSign);
  return parts.length === 2 ? parts[Number(kind === 'receive')] : label;
}

/** Whether a row only carries a further link of the event beside it. */
export const isCarrier = ({ label, peer }: Letter): boolean => label === openLinkName && peer >= 0;
