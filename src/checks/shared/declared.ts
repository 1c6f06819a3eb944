import type { Call } from '../../model/architecture';
import { defaultArchitecture } from '../../model/document';
import type { Flow } from '../../semantics/lowering/flow';

/** Whether the user has chosen the kind of a channel, which then outranks any guess. */
export function isDeclared({ lifelineTable: { architecture } }: Flow, { from, to }: Call): boolean {
  return (
    architecture.channels !== defaultArchitecture.channels ||
    architecture.links.some((link) => link.from === from && link.to === to)
  );
}
