import { blocksAt, diagramName, endOf, headingsAt, matchFrom, type Host } from './host';

/** The block's style, any further attributes or its title, and its delimiter. */
const opening = new RegExp(
  String.raw`^\[(?:source[ \t]*,[ \t]*)?"?(${diagramName})"?(?:[,#.% ].*)?\][ \t]*$(?:\r?\n(?:\[.*\]|\.[^\s.].*)$)*(?:\s*^(-{4,}|\.{4,}|--)[ \t]*$|(?=\r?\n[^\s]))`,
  'gim',
);

export const asciiDoc: Host = {
  blocks: (text) =>
    blocksAt(text, opening, (match) => {
      const [, info, delimiter] = match as (string | undefined)[];
      // Without a delimiter the block is one paragraph.
      const closing = delimiter ? `^${delimiter.replaceAll('.', '\\.')}[ \\t]*$` : '\\n[ \\t]*\\r?\\n';
      const end = matchFrom(new RegExp(closing, 'gm'), text, endOf(match))?.index ?? text.length;
      return { start: endOf(match), end, info: info?.toLowerCase() ?? '' };
    }),
  headings: (text) => headingsAt(text, /^ ?={1,6}[ \t]+(?<title>\S.*)/gm),
};
