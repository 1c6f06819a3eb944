import { parser } from '@lezer/markdown';
import { decodeHTMLStrict } from 'entities/decode';
import { afterOptions, blank, type Block, type Heading, type Host } from './host';

// A fence straight below `<details>` or a component of MDX is meant as one, so HTML is taken for prose.
const blockParser = parser.configure({
  remove: [
    'HTMLBlock',
    'LinkReference',
    'Escape',
    'Entity',
    'InlineCode',
    'HTMLTag',
    'Emphasis',
    'HardBreak',
    'Link',
    'Image',
  ],
});

/** The first word after a fence, without the braces and dots of Pandoc, Quarto and MyST. */
export const fenceInfo = (rest: string): string =>
  /^\W*(?:kroki\W.*?\b(?:type|imgType)\W+|(?:code-block|code|kroki)\}\s*)?([\w-]+)/i.exec(rest)?.[1].toLowerCase() ??
  '';

function blocks(text: string): Block[] {
  const found: Block[] = [];
  blockParser.parse(text).iterate({
    enter({ name, node, from, to }) {
      if (name !== 'FencedCode') return true;
      const [opening, closing] = node.getChildren('CodeMark') as [typeof node, typeof node?];
      const [rest] = text.slice(opening.to, to).split('\n', 1);
      const [start, end] = [opening.to + rest.length, closing?.from ?? to];
      found.push({
        start: rest.includes('{') ? Math.min(afterOptions(text, start), end) : start,
        end,
        info: fenceInfo(rest),
        masks: node.getChildren('QuoteMark').flatMap((mark) => (mark.from > from ? blank(mark.from, mark.to) : [])),
      });
      return false;
    },
  });
  return found;
}

const markup = /Mark$|^(?:URL|LinkTitle|LinkLabel|HTMLTag|Comment|Image)$/;

/** A heading as it is shown: without its marks, the targets of its links and its `{#anchor}`. */
function plainTitle(heading: string): string {
  let [title, reached] = ['', 0];
  parser.parse(heading).iterate({
    enter({ name, from, to }) {
      if (name !== 'Escape' && !markup.test(name)) return true;
      title += heading.slice(reached, from);
      reached = name === 'Escape' ? from + 1 : to;
      return false;
    },
  });
  return decodeHTMLStrict(title + heading.slice(reached)).replace(/\{[#:][^{}]*\}\s*$/, '');
}

const longestHeading = 500;

function headings(text: string): Heading[] {
  const found: Heading[] = [];
  // The line that closes front matter looks like a heading's underline.
  const body = /^ ?---\s*?\n[^]*?\n---/.exec(text)?.[0].length ?? 0;
  blockParser.parse(text).iterate({
    enter({ name, from, to }) {
      if (name.includes('Heading') && from >= body && to - from <= longestHeading)
        found.push({ start: from, title: plainTitle(text.slice(from, to)) });
    },
  });
  return found;
}

/** The parser knows only line feeds. Offsets hold, since a carriage return becomes one character. */
const withFeeds = (text: string): string => text.replaceAll('\r\n', ' \n').replaceAll('\r', '\n');

export const markdown: Host = {
  blocks: (text) => (/```|~~~/.test(text) ? blocks(withFeeds(text)) : []),
  headings: (text) => headings(withFeeds(text)),
};
