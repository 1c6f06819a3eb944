/** The small figures in some lifelines' heads, as paths from their centres. */
export const glyphs: ReadonlyMap<string | undefined, string> = new Map([
  ['actor', 'm0 -3a3 3 0 1 0 0 -6a3 3 0 0 0 0 6v7l-4 5m4 -5l4 5m-9 -9h10'],
  ['database', 'm-6 -5a6 2.5 0 0 0 12 0a6 2.5 0 0 0 -12 0v10a6 2.5 0 0 0 12 0v-10'],
  ['boundary', 'm-8 -6v12m0 -6h4a5.5 5.5 0 0 0 11 0a5.5 5.5 0 0 0 -11 0'],
  ['control', 'm0 -5a6 6 0 0 0 0 12a6 6 0 0 0 0 -12h-1m3 -3l-3 3l3 3'],
  ['entity', 'm0 6a6 6 0 0 0 0 -12a6 6 0 0 0 0 12m-7 0.5h14'],
  ['collections', 'm-7 -3h11v9h-11zm3 0v-3h11v9h-3'],
  ['queue', 'm5 -5a2.5 5 0 0 0 0 10a2.5 5 0 0 0 0 -10h-10a2.5 5 0 0 0 0 10h10'],
]);
