import { expect, it } from 'vitest';
import { analyseText, graphText } from '../../testing/build';

const errorsIn = (nodes) =>
  analyseText(graphText({ initial: 'N0', N0: ['A>B:x', 'F'], ...nodes }))
    .findings.filter(({ severity }) => severity === 'error')
    .map(({ title }) => title);
const [F, N1, N2] = [
  [null, 'N1 N2', 'fork'],
  ['A>B:y', 'J'],
  ['A>C:z', 'J'],
];

it.each([
  ['no branch', { F: [null, '', 'fork'] }, ['Unfinished fork F']],
  ['no join', { F, N1: ['A>B:y', ''], N2: ['A>C:z', ''] }, ['Unfinished fork F']],
  ['one branch joined', { F, N1, N2: ['A>C:z', ''], J: [null, '', 'join'] }, ['Fault at F']],
  ['nothing after the join', { F, N1, N2, J: [null, '', 'join'] }, ['Unfinished fork F']],
  ['a dead end past the join', { F, N1, N2, J: [null, 'N3', 'join'], N3: ['A>B:w', ''] }, ['Dead end at N3']],
  ['an end', { F, N1, N2, J: [null, 'end', 'join'] }, []],
])('reports a fork with %s at most once', (_, nodes, titles) => expect(errorsIn(nodes)).toEqual(titles));
