import type { Check } from '../checks/check';
import { nonLocalChoice } from '../checks/choice';
import { ambiguousPropagation } from '../checks/choreography/ambiguous-propagation';
import { interruptionConflict } from '../checks/choreography/interruption-conflict';
import { orphanMessage } from '../checks/choreography/orphan-message';
import { parallelConflict } from '../checks/choreography/parallel-conflict';
import { racePropagation } from '../checks/choreography/race-propagation';
import { resourceConflict } from '../checks/choreography/resource-conflict';
import { strongSequence, weakSequence } from '../checks/choreography/sequences';
import { cyclicOrder } from '../checks/cyclic-order';
import { divergence } from '../checks/divergence';
import { falseUnderspecification } from '../checks/false-underspecification';
import { fifoOvertaking } from '../checks/fifo-overtaking';
import { deadEnd, endlessLoop, malformedGraph, unreachable } from '../checks/graph-shape';
import { impliedScenario } from '../checks/implied';
import { nonLocalOrdering } from '../checks/non-local-ordering';
import { badActivity, infiniteActivity, noActivity } from '../checks/protocols/activity';
import { ambiguousEvent, unacceptedEvent } from '../checks/protocols/bindings';
import { brokenContract } from '../checks/protocols/contract';
import { race } from '../checks/race';
import { recursion, undefinedReference } from '../checks/references';
import { silentBranch } from '../checks/silent-branch';
import { unknownName } from '../checks/unknown-name';
import { unmatchedMessage } from '../checks/unmatched-message';
import { unreadStatement } from '../checks/unread-statement';
import { unusedAcceptance } from '../checks/unused-acceptance';
import { unrealizable } from '../projection/compositional';

/** Every check, cheapest first. The last reviews what the others found. */
export const checks: readonly Check[] = [
  unreadStatement,
  unknownName,
  unmatchedMessage,
  undefinedReference,
  recursion,
  malformedGraph,
  unreachable,
  deadEnd,
  endlessLoop,
  cyclicOrder,
  fifoOvertaking,
  falseUnderspecification,
  nonLocalOrdering,
  race,
  silentBranch,
  nonLocalChoice,
  divergence,
  weakSequence,
  strongSequence,
  parallelConflict,
  resourceConflict,
  interruptionConflict,
  orphanMessage,
  ambiguousPropagation,
  racePropagation,
  brokenContract,
  unrealizable,
  unacceptedEvent,
  ambiguousEvent,
  impliedScenario,
  badActivity,
  noActivity,
  infiniteActivity,
  unusedAcceptance,
];

export const quickChecks: readonly Check[] = checks.filter(({ slow }) => !slow);
export const slowChecks: readonly Check[] = [...checks.filter(({ slow }) => slow), unusedAcceptance];
