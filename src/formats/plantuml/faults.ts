// Says where in a line that is no statement the fault is, and what it is.
import { letterPattern, type LetterPattern } from '../letter-pattern';
import {
  arrow,
  blockEnd,
  looseSigns,
  mention,
  messageLead,
  messageStart,
  pairedSigns,
  participantKinds,
  who,
} from './grammar';

export interface Fault {
  /** In the statement's first line. */
  readonly index: number;
  readonly message: string;
}

const start = (source: string): LetterPattern => letterPattern(`^(?:${source})`, 'iu');
const declared = String.raw`(?:create\s+)?(?:${participantKinds.join('|')}|create|(?:de)?activate|destroy)\s+`;
const hyphenated = String.raw`[\p{L}\p{N}_.@]+(?=-[\p{L}\p{N}])`;

/** Each pattern matches as much of a line as is right. The first that matches counts. */
const slips: readonly (readonly [LetterPattern, string])[] = [
  [
    start(String.raw`(?:${declared}|${who}\s*${arrow}\s+)${hyphenated}|${hyphenated}(?=[^\s:]*\s*<?-+>|\S*\s+<-)`),
    'A name with a hyphen needs quotes around it.',
  ],
  [
    start(String.raw`${declared}${mention}\s*`),
    'This cannot follow a participant. A name with spaces or signs needs quotes around it.',
  ],
  [
    start(String.raw`[hr]?note\s+(?=\S)(?!left|right|over|across)`),
    'A note stands “left”, “right”, “over” or “across”.',
  ],
  [
    start(String.raw`(?:[hr]?note|ref)\s+(?:over|(?:left|right)(?:\s+of)?)\s+${who}(?:\s*,\s*${who})*\s*`),
    'Put a colon before the text.',
  ],
  [start(String.raw`${who}\s*(?=-+\s+${who})`), 'This arrow has no head.'],
  [
    start(String.raw`${messageLead}${mention}\s*${arrow}\s*${mention}\s*(?!${pairedSigns}(?![+*!-]))(?=${looseSigns})`),
    'Between two participants the signs are “++”, “--”, “**” and “!!”.',
  ],
  [
    start(String.raw`${messageLead}${mention}\s*${arrow}\s*(?<=[>\s])(?=[+-]${who})`),
    'In PlantUML “++” and “--” stand after the second participant.',
  ],
  [
    start(String.raw`(?=${who}\s*(?:<|-+[>\\/x]))${messageStart}`),
    'A message goes on with a colon and its label. A name with spaces or signs needs quotes around it.',
  ],
  [start(String.raw`box\s+(?=[^"#]+#)[^#]*`), 'Only a colour may follow “#”. A title with “#” needs quotes around it.'],
  [start(String.raw`(?=(?:and|option)(?:\s|$))`), 'In PlantUML the next branch of any group begins with “else”.'],
];

export function faultIn(line: string): Fault {
  const text = line.slice(0, 500);
  if (blockEnd.test(text)) return { index: 0, message: `This “${text}” closes nothing.` };
  const beforeLabel = /^(?:"[^"]*"(?=[\s:,<-]|$)|[^":])*/.exec(text)?.[0].length ?? 0;
  if (text[beforeLabel] === '"') return { index: beforeLabel, message: 'This quote is never closed.' };
  for (const [pattern, message] of slips) {
    const index = pattern.exec(text)?.[0].length;
    if (index !== undefined && index < text.length) return { index, message };
  }
  return { index: 0, message: `“${text.slice(0, 40)}” is no statement of a PlantUML sequence diagram.` };
}
