import { mermaid } from '../mermaid';
import { mscgen } from '../mscgen';
import { plantUml } from '../plantuml';
import type { SequenceLanguage } from './language';

export const sequenceLanguages: readonly SequenceLanguage[] = [mermaid, plantUml, mscgen];

/** The language of a container in which a diagram may leave out its opening. js-sequence-diagrams reads as PlantUML. */
export const bareLanguage = (info = ''): SequenceLanguage | undefined =>
  /^(?:kroki-)?(?:(?:c4)?plantuml|p?uml|(?:js-)?sequence(?:-diagrams?)?)$/.test(info) ? plantUml : undefined;

/** A directive, a tag or a comment may share a line with the head. */
const lead = String.raw`(?:(?:%%\{.*\}%%|<(?:div|pre)\b[^>\r\n]*>|/\*.*\*/)[ \t]*)?`;

/** Where the next diagram of a stretch begins. */
export const openings = new RegExp(
  `^[ \\t>*\\uFEFF\\u00a0]*${lead}(?:${sequenceLanguages.map(({ opening }) => `(${opening.source})`).join('|')})`,
  'gim',
);
