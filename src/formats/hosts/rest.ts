import { afterOptions, blocksAt, diagramName, endOf, headingsAt, matchFrom, type Host } from './host';

const opening = new RegExp(
  String.raw`^([ \t]*)\.\.[ \t]+(?:(?:code-block|code|sourcecode|kroki)::[ \t]+(${diagramName})|(${diagramName})::)[ \t]*$`,
  'gim',
);

/** reStructuredText, with the directives of Sphinx. */
export const reST: Host = {
  blocks: (text) =>
    blocksAt(text, opening, (match) => {
      const [, indentation, shown, drawn] = match;
      const start = afterOptions(text, endOf(match));
      const dedented = new RegExp(`^[ \\t]{0,${indentation.length}}\\S`, 'gm');
      return {
        start,
        end: matchFrom(dedented, text, start)?.index ?? text.length,
        info: (shown ?? drawn).toLowerCase(),
      };
    }),
  headings: (text) => headingsAt(text, /^ {0,3}(?<title>[^\s.].*)\r?\n([-=~^"'`#*+:.])\2{2,}[ \t]*$/gm),
};
