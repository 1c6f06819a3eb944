/** What the author of a sketch may have left out. The ids stand in files, and the titles head the findings of each. */
export const assumptionTitles = {
  'not-a-message': 'The arrow is no message',
  later: 'It happens later',
  'call-blocks': 'The call blocks',
  'undrawn-trigger': 'Something not drawn triggers the send',
  'one-decides': 'One party decides and the others react',
  'any-order': 'The order does not matter',
  'loop-ends': 'The loop is finite or paced',
} as const;

export type AssumptionId = keyof typeof assumptionTitles;

export const assumptionIds = Object.keys(assumptionTitles) as readonly AssumptionId[];
