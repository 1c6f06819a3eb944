import { firstIndex } from '../../basics/collections';
import type { Span } from '../syntax';
import { asciiDoc } from './asciidoc';
import { doxygen } from './doxygen';
import { namesDiagram, type Heading, type Host, type Mask } from './host';
import { markdown } from './markdown';
import { reST } from './rest';
import { wrappers } from './wrappers';

/** A block, or the text between two. */
export interface Stretch extends Span {
  /** The language that its container names, which may be none. Undefined outside containers. */
  readonly info?: string;
  readonly host?: Host;
}

export interface Hosted {
  /** As long as the file, with the containers' margins blanked. */
  readonly masked: string;
  readonly stretches: readonly Stretch[];
  /** The lines whose characters are not where the file has them. */
  readonly shifted: readonly Span[];
  headingAbove(stretch: Stretch): string | undefined;
}

function withMasks(text: string, masks: readonly Mask[]): string {
  let [masked, reached] = ['', 0];
  for (const mask of masks) {
    masked += text.slice(reached, mask.start) + mask.text;
    reached = mask.start + mask.text.length;
  }
  return masked + text.slice(reached);
}

/** Cuts a stretch at a host's blocks, and adds their masks to the list. */
function cut(text: string, outer: Stretch, host: Host, masks: Mask[]): Stretch[] {
  const stretches: Stretch[] = [];
  let reached = outer.start;
  for (const block of host.blocks(text.slice(outer.start, outer.end))) {
    const [start, end] = [outer.start + block.start, outer.start + block.end];
    stretches.push({ ...outer, start: reached, end: start }, { start, end, info: block.info, host });
    for (const mask of block.masks ?? []) masks.push({ ...mask, start: outer.start + mask.start });
    reached = end;
  }
  return [...stretches, { ...outer, start: reached }];
}

function headingFinder(text: string, stretches: readonly Stretch[]): Hosted['headingAbove'] {
  const known = new Map<Host, Heading[]>();
  const isInBlock = ({ start }: Heading): boolean =>
    stretches.at(firstIndex(stretches.length, (at) => stretches[at].end > start))?.info !== undefined;
  return ({ host, start }) => {
    if (!host) return undefined;
    const headings =
      known.get(host) ??
      host
        .headings(text)
        .filter((one) => !isInBlock(one))
        .sort((one, other) => one.start - other.start);
    known.set(host, headings);
    const above = headings[firstIndex(headings.length, (at) => headings[at].start > start) - 1] as Heading | undefined;
    return above?.title.replace(/\s+/g, ' ').trim() || undefined;
  };
}

/** Finds the containers of a text by its content. Each host looks where those before it found no diagram. */
export function hostedIn(file: string): Hosted {
  let masked = file.replace(/^\uFEFF/, ' ');
  // reST underlines its headings with what Markdown would take for fences.
  const isReST = !/^[ \t>]*(?:```|~~~)[ {]*\w/m.test(masked) && reST.blocks(masked).length > 0;
  const first = masked === file ? 0 : 1;
  let stretches: Stretch[] = [{ start: first, end: file.length }];
  const shifted: Span[] = [];
  for (const host of [...(isReST ? [] : [markdown]), wrappers, asciiDoc, reST, doxygen]) {
    const [text, masks]: [string, Mask[]] = [masked, []];
    stretches = stretches.flatMap((one) => (namesDiagram(one.info) ? one : cut(text, one, host, masks)));
    masked = withMasks(text, masks);
    for (const { start, text, isShifted } of masks) if (isShifted) shifted.push({ start, end: start + text.length });
  }
  return { masked, stretches, shifted, headingAbove: headingFinder(masked, stretches) };
}
