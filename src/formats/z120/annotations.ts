import { type Architecture, bufferKinds, channelKinds, defaultArchitecture, type Mutable } from '../../model/document';
import type { Line } from '../patch';
import { readAnnotation, type Reader } from './reader';
import type { Scanner } from './scanner';
import { annotation, spell } from './spelling';

const formatVersion = 1;

function oneOf<Kind extends string>(words: Scanner, kinds: readonly Kind[]): Kind {
  const kind = kinds.find((candidate) => words.accept(candidate));
  return kind ?? words.expected(`one of ${kinds.join(', ')}`);
}

/** Refuses a newer format before anything else, since its text may not read at all. */
export function checkFormat(reader: Reader): void {
  const match = /\/[*/]\s*mscope:\s*format\s+(\d+)/i.exec(reader.text);
  if (match && Number(match[1]) > formatVersion) {
    reader.fail(
      `This file has format ${match[1]}, and this mscope reads up to format ${formatVersion}. Update mscope to open it.`,
      match.index,
    );
  }
}

/** Reads the annotations that no statement has taken. One that is not understood could hide a fault, so it is an error. */
export function readArchitecture(reader: Reader): Architecture {
  const architecture: Mutable<Architecture> = { ...defaultArchitecture };
  const links = new Map<string, Architecture['links'][number]>();
  const buffers = new Map<string, Architecture['buffers'][number]>();
  for (const comment of reader.annotations) {
    const word = comment.words.text.trim().split(/\s/, 1)[0].toLowerCase();
    const part = readAnnotation(comment, (words): string => {
      if (word === 'format') words.name('a number');
      else if (word === 'channels') architecture.channels = oneOf(words, channelKinds);
      else if (word === 'channel') {
        const from = words.name('the sender');
        words.expect('-');
        words.expect('>');
        const link = { from, to: words.name('the receiver'), kind: oneOf(words, channelKinds) };
        links.set(linkPart(link), link);
        return linkPart(link);
      } else if (word === 'buffer') {
        const buffer = { lifeline: words.name('a lifeline'), kind: oneOf(words, bufferKinds) };
        buffers.set(buffer.lifeline, buffer);
        return `:buffer ${buffer.lifeline}`;
      } else words.fail(`“${word}” is not an annotation that can stand here. Use channels, channel or buffer.`);
      return `:${word}`;
    });
    reader.statements.push({ id: 0, part, start: comment.start, body: comment.start, end: comment.end });
  }
  return { ...architecture, links: [...links.values()], buffers: [...buffers.values()] };
}

const linkPart = ({ from, to }: { from: string; to: string }): string => `:channel ${spell(from)} ${spell(to)}`;

export function architectureLines({ channels, links, buffers }: Architecture): Line[] {
  const line = (part: string, text: string): Line => ({ id: 0, part, body: annotation(text), prefix: null, depth: 0 });
  return [
    line(':format', `format ${formatVersion}`),
    line(':channels', `channels ${channels}`),
    ...links.map((link) => line(linkPart(link), `channel ${spell(link.from)} -> ${spell(link.to)} ${link.kind}`)),
    ...buffers.map(({ lifeline, kind }) => line(`:buffer ${lifeline}`, `buffer ${spell(lifeline)} ${kind}`)),
  ];
}
