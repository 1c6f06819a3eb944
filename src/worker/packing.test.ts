import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyseText } from '../testing/build';
import { samples } from '../testing/samples';
import { columnsOf, rowsFrom } from './packing';

const sent = (rows) => rowsFrom(structuredClone(columnsOf(rows)));

test('rows arrive as they left, whichever fields each has', () => {
  const nested = fc.record(
    { fields: fc.nat(), length: fc.array(fc.nat()) },
    { requiredKeys: [], noNullPrototype: true },
  );
  const value = fc.oneof(nested, fc.string(), fc.constantFrom(undefined, null, false, 0, new Map([[1, 2]])));
  const row = fc.record(
    { marks: nested, other: value, rare: value },
    { requiredKeys: ['marks'], noNullPrototype: true },
  );
  fc.assert(fc.property(fc.array(row), (rows) => void expect(sent(rows)).toEqual(rows)));
});

test.each(Object.entries(samples))('the findings of %s arrive as they left', (_, text) => {
  const findings = analyseText(text).findings.map((finding) => ({ ...finding, details: undefined }));
  expect(sent(findings)).toEqual(findings);
});
