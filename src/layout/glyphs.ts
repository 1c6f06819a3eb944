/** The small figures in some lifelines' heads, as paths from their centres. */
export const glyphs: ReadonlyMap<string | undefined, string> = new Map([
  ['actor', 'm0 -3a3 3 0 1 0 0 -6a3 3 0 0 0 0 6v7l-4 5m4 -5l4 5m-9 -9h10'],
  ['database', 'm-6 -5a6 2.5 0 0 0 12 0a6 2.5 0 0 0 -12 0v10a6 2.5 0 0 0 12 0v-10'],
]);
