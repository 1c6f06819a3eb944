import { expect, test } from 'vitest';
import { readSource, updateSource } from '../..';
import { mapSiblings, rowsOf } from '../../../model/rows';
import { includeKept } from '../../includes';
import { locator } from '../../locate';

const text = `@startuml
A -> B : first
!procedure $ask($to)
A -> $to : ask
$to -> A : answer
!endprocedure
$ask("C")
!include more.iuml
!foreach $x in ["1", "2"]
A -> B : round $x
!endfor
A -> B : last
@enduml
`;
const include = includeKept({ 'more.iuml': 'participant D\nalt\nA -> D : one\nD -> A : two\nend' });
const source = readSource(text, undefined, { include });
const sendsOf = ({ document }) => rowsOf(document.diagrams[0]).filter(({ kind }) => kind === 'send');

function relabelled(label) {
  const [chart] = source.document.diagrams;
  const items = mapSiblings(chart.items, (rows) =>
    rows.map((row) => (row.label === label ? { ...row, label: 'new' } : row)),
  );
  return updateSource(source, { ...source.document, diagrams: [{ ...chart, items }] }).text;
}

test('every expanded message is found at its call, include or loop', () =>
  expect(sendsOf(source).map(({ id }) => locator(source)(id).line)).toEqual([2, 7, 7, 8, 8, 9, 9, 12]));

test('expanded messages keep their ids while the text is typed in', () =>
  expect(sendsOf(readSource(text.replace('first', 'firsts'), source)).map(({ id }) => id)).toEqual(
    sendsOf(source).map(({ id }) => id),
  ));

test.each(['first', 'last'])('the message “%s” can be edited', (label) =>
  expect(relabelled(label)).toBe(text.replace(label, 'new')),
);

test.each(['ask', 'answer', 'two', 'round 2'])('an edit of “%s” is refused with the reason', (label) =>
  expect(() => relabelled(label)).toThrow(/a macro, a variable, an include/),
);
