import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyseText, chartText } from '../../testing/build';

// Each branch is a word of messages to C. Their senders hear nothing, so any two from different senders race.
const branches = fc.array(fc.array(fc.constantFrom('A>C:x', 'A>C:y', 'B>C:z'), { minLength: 1, maxLength: 4 }), {
  minLength: 2,
  maxLength: 6,
});

const drawsOtherOrder = (words, before, early, overtaken) =>
  words.some(
    (word) =>
      [...before, early].every((message, at) => word[at] === message) &&
      word.slice(before.length + 1).includes(overtaken),
  );

const racesIn = (words) =>
  words.flatMap((word) =>
    word.flatMap((early, place) => {
      const rivals = [...word.keys()].filter((at) => at < place && word[at][0] !== early[0]);
      const isHandled = rivals.every((at) => drawsOtherOrder(words, word.slice(0, at), early, word[at]));
      return rivals.length > 0 ? [`${early.at(-1)} passes ${rivals.length}: ${isHandled}`] : [];
    }),
  );

it('calls a race handled exactly where each overtaken receive can also come later', () => {
  let handledCount = 0;
  fc.assert(
    fc.property(branches, (words) => {
      const text = chartText(`A, B, C: alt begin; ${words.map((word) => word.join(' ')).join(' alt; ')} alt end;`);
      const found = analyseText(text, 'race').findings.map(
        ({ details }) => `${details.receive.label} passes ${details.earlierCount}: ${details.isHandled === true}`,
      );
      expect(new Set(found)).toEqual(new Set(racesIn(words)));
      handledCount += found.filter((race) => race.endsWith('true')).length;
    }),
    { numRuns: 300 },
  );
  expect(handledCount).toBeGreaterThan(30);
});
