import { blank, blocksAt, endOf, headingsAt, matchFrom, type Block, type Host, type Mask } from './host';

const commentMark = String.raw`/\*[*!]?<?|\*(?!/)|//[/!]?<?|#{1,2}|--!|!>|!!`;

/** The command with its options, caption and size. A bare `@startuml` is PlantUML's own. */
const opening = new RegExp(
  String.raw`^[ \t]*(?:(${commentMark})(?:.{0,200}?[ \t])??)?(?<command>\\startuml|[\\@]msc|(?=@)(?<=\S[ \t]*)@startuml)\b(?:\{.*?\})?(?:[ \t]+"[^"\r\n]*"(?![ \t]*[,;[]))?(?:[ \t]+(?:width|height)=\S+)*(?=[ \t]*$|.*[\\@]end(?:msc|uml)\b)`,
  'gm',
);

/** The command that closes a diagram, or else the end of its comment or the next diagram. */
const closing = /[\\@](?:end(?:msc|uml)\b|(?=(?:msc|startuml)\b))|\*\/[ \t]*$/gm;

function blockAt(text: string, match: RegExpExecArray): Block {
  const [mark = '', command] = [match[1], match.groups?.command ?? ''];
  const isMsc = command.endsWith('msc');
  const start = match.index + match[0].indexOf(command);
  const close = matchFrom(closing, text, endOf(match));
  const isClosed = close?.[0].includes('end') ?? false;
  const bodyEnd = close?.index ?? text.length;
  const margin =
    mark === '' || mark.includes('*') ? /(?<=[\r\n])[ \t]*\*+/g : /(?<=[\r\n])[ \t]*(?:\/\/[/!]?|#{1,2}|--!|![!>])/g;
  const masks: Mask[] = [
    { start, text: (isMsc ? 'msc{' : '@startuml').padEnd(endOf(match) - start) },
    ...[...text.slice(endOf(match), bodyEnd).matchAll(margin)].map((one) =>
      blank(endOf(match) + one.index, endOf(match) + endOf(one)),
    ),
  ];
  if (isClosed) masks.push({ start: bodyEnd, text: isMsc ? '}      ' : '@enduml' });
  return { start, end: bodyEnd + (isClosed ? '@enduml'.length : 0), info: isMsc ? 'msc' : 'plantuml', masks };
}

/** Diagrams in the comments of a program. */
export const doxygen: Host = {
  blocks: (text) =>
    /[\\@](?:msc\b|enduml)|\\startuml/.test(text) ? blocksAt(text, opening, (match) => blockAt(text, match)) : [],
  headings: (text) =>
    headingsAt(text, /[\\@](?:page|(?:sub){0,2}section|defgroup)[ \t]+\S+[ \t]+(?<title>[^\s*][^\r\n*]*)/g),
};
